//! The one way to limit, cancel and watch work.

mod memory;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

pub use self::memory::{peak_memory, resident_memory};
use crate::error::Error;

/// The threads, memory and time that some work may use, a switch to cancel it, and where it
/// reports its progress.
///
/// By default work has every core, nine tenths of the memory that the process can really get, and
/// all the time it needs. Limits only tighten. A clone is cheap, and shares the switch.
///
/// ```
/// use std::time::Duration;
///
/// use leaper_graph::{Control, Error};
///
/// let control = Control::default().with_memory(1 << 20).with_time_limit(Duration::from_secs(60));
/// assert_eq!(control.reserve("the table", 1e3)?.memory(), (1 << 20) - 1000);
/// assert!(control.reserve("the table", 2e6).is_err());
///
/// control.clone().cancel();
/// assert_eq!(control.check(), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    shared: Arc<Shared>,
    threads: Option<Arc<Threads>>,
    memory: Option<u64>,
    deadline: Option<Instant>,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
}

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// Read once, so that the work's own use of memory does not shrink its cap.
    system_memory: OnceLock<u64>,
}

struct Threads {
    count: usize,
    pool: OnceLock<Result<ThreadPool, Error>>,
}

impl Control {
    /// Uses this many threads, and at least one.
    #[must_use]
    pub fn with_threads(self, count: usize) -> Self {
        let threads = Threads { count: count.max(1), pool: OnceLock::new() };
        Self { threads: Some(Arc::new(threads)), ..self }
    }

    /// Uses at most this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes.min(self.memory.unwrap_or(u64::MAX))), ..self }
    }

    /// Stops when this much time has passed from now.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// Reports the share of the work that is done, from 0 to 1, from any thread.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Stops all work under this control and its clones, from any thread.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// The threads that [`Control::install`] gives.
    #[must_use]
    pub fn threads(&self) -> usize {
        self.threads.as_ref().map_or_else(rayon::current_num_threads, |threads| threads.count)
    }

    /// The cap in bytes. More than the system has would only get the process killed.
    #[must_use]
    pub fn memory(&self) -> u64 {
        let most = *self.shared.system_memory.get_or_init(|| memory::available() / 10 * 9);
        self.memory.map_or(most, |asked| asked.min(most))
    }

    /// The time until the limit, if there is one.
    #[must_use]
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether work may go on. It reads the clock, so call it about once a millisecond.
    ///
    /// # Errors
    /// [`Error::Cancelled`] or [`Error::OutOfTime`].
    pub fn check(&self) -> Result<(), Error> {
        if self.shared.is_cancelled.load(Ordering::Relaxed) {
            Err(Error::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// [`Control::check`] for a loop of quick steps: it looks at one step in 1024.
    ///
    /// # Errors
    /// As [`Control::check`].
    #[inline]
    pub fn check_at(&self, step: usize) -> Result<(), Error> {
        if step % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// The control that is left once `what` has taken these bytes. Ask before allocating.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if they do not fit.
    pub fn reserve(&self, what: &str, bytes: f64) -> Result<Self, Error> {
        let cap = self.memory();
        if bytes > cap as f64 {
            return Err(Error::OutOfMemory { what: what.to_owned(), predicted: bytes, cap });
        }
        Ok(self.clone().with_memory(cap.saturating_sub(bytes as u64)))
    }

    /// Says what share of the work is done.
    pub fn report(&self, share: f64) {
        if let Some(report) = &self.progress {
            report(share);
        }
    }

    /// The control for a part of the work, which is `size` of the whole and starts at `start`.
    #[must_use]
    pub fn part(&self, start: f64, size: f64) -> Self {
        match self.progress.clone() {
            Some(report) => self.clone().with_progress(move |share| report(start + share * size)),
            None => self.clone(),
        }
    }

    /// The control for side work, which reports no progress.
    #[must_use]
    pub fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// Runs the work with this control's threads as rayon's current pool.
    ///
    /// # Errors
    /// The work's, or if the threads cannot be started.
    pub fn install<T: Send, E: From<Error> + Send>(
        &self,
        work: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let Some(Threads { count, pool }) = self.threads.as_deref() else { return work() };
        let pool = pool.get_or_init(|| {
            let pool = ThreadPoolBuilder::new().num_threads(*count).build();
            pool.map_err(|error| Error::TooLarge(format!("cannot start {count} threads: {error}")))
        });
        pool.as_ref().map_err(Error::clone)?.install(work)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads.as_ref().map(|threads| threads.count))
            .field("memory", &self.memory)
            .field("time_left", &self.time_left())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn limits_only_tighten() {
        let control = Control::default().with_memory(100).with_time_limit(Duration::ZERO);
        let looser = control.with_memory(200).with_time_limit(Duration::MAX);
        assert_eq!((looser.memory(), looser.check()), (100, Err(Error::OutOfTime)));
        assert!(Control::default().with_memory(u64::MAX).memory() < 1 << 50);
    }

    #[test]
    fn a_part_reports_its_place_in_the_whole() {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let control = Control::default().with_progress(move |it| log.lock().unwrap().push(it));
        control.part(0.5, 0.5).part(0.0, 0.5).report(0.5);
        control.quiet().report(1.0);
        assert_eq!(*seen.lock().unwrap(), [0.625]);
    }

    #[test]
    fn work_gets_the_threads_asked_for() {
        let threads = || Ok::<_, Error>(rayon::current_num_threads());
        assert_eq!(Control::default().with_threads(3).install(threads), Ok(3));
    }
}
