# shellcheck shell=bash
# What check_slurm and check_parallel share.

# The closed knight's tours of 6x7 (OEIS A175881).
board=6x7
count=1067638
victim=1
patience_seconds=300

fail() {
    echo "${0##*/}: $*" >&2
    [ -z "${scratch:-}" ] || tail -n 15 "$scratch"/*.log "$job"/logs/* >&2 2>/dev/null || true
    exit 1
}

use_scratch() {
    leaper=$1 scratch=$2
    tools=$scratch/tools
    job="$scratch/a job; \$(with) 'odd' %j names"
    export PATH=$tools/usr/bin:$tools/usr/sbin:$PATH
    cd "$scratch" || exit
}

# The argument names the program, by default the release build.
make_scratch() {
    local program=${1:-$(dirname "${BASH_SOURCE[0]}")/../target/release/leaper}
    program=$(command -v "$program") || fail "cannot find leaper; build it, or give its path"
    use_scratch "$(realpath "$program")" "$(mktemp -d)"
    trap 'rm -rf "$scratch"' EXIT
    # munged wants a socket that anybody can reach, and apt a folder that it can read.
    chmod 755 "$scratch"
}

# Unpacks some packages, and those that they need and the system lacks.
unpack() {
    local lacking package
    lacking=$(apt-get install --simulate --no-install-recommends "$@" | awk '/^Inst/ { print $2 }') ||
        fail "cannot find the packages $*; run apt-get update"
    # shellcheck disable=SC2086
    apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$@" $lacking
    for package in ./*.deb; do
        dpkg --extract "$package" "$tools"
    done
}

await() {
    local what=$1 deadline=$((SECONDS + patience_seconds))
    shift
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "gave up waiting for $what"
        sleep 0.2
    done
}

# Takes the victim's lock, so that the task is sure to be running still when it is killed.
plan_and_hold_a_task() {
    "$leaper" job plan "$board" --tasks 3 --memory 256M --dir "$job" 2>/dev/null
    mkdir -p "$job/scratch/$victim"
    exec 9>>"$job/scratch/$victim/lock"
    flock 9
}

release_and_require_unfinished() {
    exec 9>&-
    local complaint status=0
    complaint=$("$leaper" job merge "$job" 2>&1) || status=$?
    [[ $status = 3 && $complaint = *"missing: $victim,"* ]] ||
        fail "after the kill, merge should miss task $victim but not the next: $complaint"
    echo "after the kill: $complaint"
}

require_the_count() {
    local found
    found=$("$leaper" job merge "$job") || fail "the job is unfinished"
    [ "$found" = "$count" ] || fail "the count is $found, not $count"
    "$leaper" check "$job" || fail "the job is not valid"
    echo "$1 gave the right count"
}
