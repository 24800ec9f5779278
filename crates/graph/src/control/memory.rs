//! How much memory the process can really get.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

/// No allocation can be larger, which binds on 32-bit targets and in a browser.
const ADDRESS_SPACE: u64 = isize::MAX as u64;
/// Assumed where the system does not say what is free.
const ASSUMED: u64 = 4 << 30;
/// Asking the system takes longer than a small count, so its answer serves for this long.
const FRESH: Duration = Duration::from_millis(50);

pub(super) fn available() -> u64 {
    static LAST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    // The child of a fork may find the lock held for ever.
    let Ok(mut last) = LAST.try_lock() else { return measured() };
    last.take_if(|(when, _)| when.elapsed() > FRESH);
    last.get_or_insert_with(|| (Instant::now(), measured())).1
}

/// The least of what the machine, its control groups and the resource limits leave.
fn measured() -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = left_in_control_groups(Path::new("/sys/fs/cgroup"), &groups);
    let limits = limits.into_iter().chain(left_by_resource_limits());
    limits.fold(free_in_machine().unwrap_or(ASSUMED).min(ADDRESS_SPACE), u64::min)
}

#[cfg(not(target_family = "wasm"))]
fn free_in_machine() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_family = "wasm")]
fn free_in_machine() -> Option<u64> {
    None
}

/// Both limits count addresses, and threads and the allocator reserve many that they never touch.
#[cfg(unix)]
fn left_by_resource_limits() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let left = |(resource, used)| {
        Some(getrlimit(resource).current?.saturating_sub(own_size(used).unwrap_or(0)) / 2)
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(unix))]
fn left_by_resource_limits() -> Option<u64> {
    None
}

/// `groups` has lines `id:controllers:path`. A limit on any ancestor binds too. Past `memory.max`
/// a process is killed, and past `memory.high` it all but stops.
fn left_in_control_groups(mount: &Path, groups: &str) -> Option<u64> {
    let left = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limits, stat): (_, &[_], _) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"], "anon "),
            "memory" => (mount.join("memory"), &["memory.limit_in_bytes"], "total_rss "),
            _ => return None,
        };
        let left_in = |group: &Path| {
            let folder = root.join(group);
            let limit = limits.iter().filter_map(|it| number_after(folder.join(it), "")).min()?;
            Some(limit.saturating_sub(number_after(folder.join("memory.stat"), stat).unwrap_or(0)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(left_in).min()
    });
    left.min()
}

fn number_after(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn own_size(label: &str) -> Option<u64> {
    number_after("/proc/self/status", label).map(|kib| kib << 10)
}

/// The memory that this process holds now, in bytes, where the system says.
#[must_use]
pub fn resident_memory() -> Option<u64> {
    own_size("VmRSS:")
}

/// The most memory that this process has held, in bytes, where the system says.
#[must_use]
pub fn peak_memory() -> Option<u64> {
    own_size("VmHWM:")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_any_ancestor_binds() {
        let mount = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("a/b/memory.max", "max\n");
        write("a/c/memory.max", "800\n");
        write("a/c/memory.high", "600\n");
        write("a/memory.max", "1000\n");
        write("a/memory.stat", "anon 100\nfile 500\n");
        write("memory/memory.limit_in_bytes", "700\n");
        let left = |groups| left_in_control_groups(mount.path(), groups);
        assert_eq!(left("0::/a/b\n"), Some(900));
        assert_eq!(left("0::/a/c\n"), Some(600));
        assert_eq!(left("4:memory:/docker/x\n1:cpu:/\n"), Some(700));
        assert_eq!(left("0::/other\n"), None);
    }
}
