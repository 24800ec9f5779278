//! Keeps freed memory from adding to what is booked.
//!
//! glibc holds what is freed for the thread that allocated it. Once the work has moved to another
//! thread, the process can so hold the cap twice over. Giving pages back costs time, so it is done
//! only near the cap. A job for open 8x8 under 300 MiB peaks at 273 MiB with it, and 483 without.

use std::sync::atomic::{AtomicU64, Ordering};

use leaper_graph::resident_memory;

/// The process is measured whenever this share of the cap has been booked, or so many bytes.
const STEPS_IN_CAP: u64 = 16;
const LEAST_STEP: u64 = 4 << 20;

pub(super) struct Trimmer {
    cap: u64,
    ever_booked: AtomicU64,
}

impl Trimmer {
    pub(super) fn new(cap: u64) -> Self {
        Self { cap, ever_booked: AtomicU64::new(0) }
    }

    /// Call this before so many bytes are allocated.
    pub(super) fn make_room(&self, bytes: u64) {
        let step = (self.cap / STEPS_IN_CAP).max(LEAST_STEP);
        let before = self.ever_booked.fetch_add(bytes, Ordering::Relaxed);
        let is_due = bytes >= step - before % step;
        let room = self.cap.saturating_sub(step).saturating_sub(bytes);
        if is_due && resident_memory().is_some_and(|held| held > room) {
            give_back_freed_pages();
        }
    }
}

#[allow(unsafe_code)]
fn give_back_freed_pages() {
    // SAFETY: it takes the allocator's own locks, and touches only memory that is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
