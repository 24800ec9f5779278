//! The arguments by which every command limits its work.

use std::time::Duration;
use std::{process, thread};

use leaper::{Control, Error, parse_bytes, parse_duration};

use crate::failure::note;
use crate::{progress, signals};

const MAX_THREADS: i64 = 4096;
/// How long work that cannot look at the clock, such as a read from a pipe, may overrun.
const GRACE: Duration = Duration::from_millis(800);

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Give up after this long, such as 30s, 5m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub(crate) time_limit: Option<Duration>,

    /// The most memory to use, such as 512M or 2G [default: most of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub(crate) memory: Option<u64>,

    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(crate) threads: Option<u16>,
}

impl LimitArgs {
    /// The control for a command that has no answer once its time is up. Call it first.
    pub(crate) fn control(self) -> Control {
        let Some(limit) = self.time_limit else { return self.untimed() };
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(limit.saturating_add(GRACE));
            progress::clear();
            note(format_args!("leaper: {}", Error::OutOfTime));
            process::exit(3);
        });
        self.untimed().with_time_limit(limit)
    }

    /// The control for a command that gives `time_limit` to each problem, or that answers with
    /// the best that it has when the time is up. It starts the progress bar.
    pub(crate) fn untimed(self) -> Control {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        progress::show(signals::control())
            .with_threads(self.threads.map_or_else(cores, usize::from))
            .with_memory(self.memory.unwrap_or(u64::MAX))
    }
}

/// glibc reserves up to 128 MiB of addresses for each thread's arena, which under `ulimit -v` leaves
/// none for the work. So arenas get a quarter of that limit. Call this before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn ration_arenas() {
    const ADDRESSES_PER_ARENA: u64 = 4 * (128 << 20);
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        let arenas = (limit / ADDRESSES_PER_ARENA).clamp(1, MAX_THREADS as u64);
        // SAFETY: this only sets a number in the allocator, and no other thread is using that.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas as libc::c_int) };
    }
}
