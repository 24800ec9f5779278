//! Work runs on other threads, while the caller waits without the interpreter's lock.
//!
//! Only the caller's thread can see Ctrl-C, so it must not be the one that works. Each call borrows
//! a pool that is its alone: a short call never queues behind a long one, and rayon's global pool,
//! which does not survive a fork, is never used.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use leaper::{Control, Error, parse_bytes, parse_duration};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::raised;
use crate::keywords::{Keywords, bad};

const MAX_THREADS: usize = 4096;
const MAX_IDLE_POOLS: usize = 4;
const STACK_BYTES: usize = 16 << 20;
/// Going to sleep and waking would take longer than a small count, so the caller first spins.
const SPIN: Duration = Duration::from_micros(300);
/// How often the caller looks for signals, and reports progress.
const TICK: Duration = Duration::from_millis(100);
/// How long cancelled work is waited for. After that it ends by itself.
const GRACE: Duration = Duration::from_millis(400);

/// Locked only under the interpreter's lock, so never during a fork.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct Pool {
    threads: ThreadPool,
    /// The number that was asked for, if any.
    asked: Option<NonZeroUsize>,
    process: u32,
}

impl Pool {
    fn borrow(asked: Option<NonZeroUsize>) -> Result<Self, Error> {
        let (mut idle, process) =
            (IDLE.lock().unwrap_or_else(PoisonError::into_inner), process::id());
        // The threads of a parent's pools do not exist here, so they cannot be told to end.
        idle.extract_if(.., |pool| pool.process != process).for_each(std::mem::forget);
        if let Some(place) = idle.iter().position(|pool| pool.asked == asked) {
            return Ok(idle.remove(place));
        }
        let count = asked.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let threads = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
        let refused = |error| Error::too_large(format!("cannot start {count} threads: {error}"));
        Ok(Self { threads: threads.map_err(refused)?, asked, process })
    }

    fn give_back(self) {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        idle.insert(0, self);
        idle.truncate(MAX_IDLE_POOLS);
    }
}

enum Message<T> {
    Item(T),
    End(Result<Option<T>, Error>),
}

/// Work in progress, which gives items. It is cancelled when it is dropped.
pub(crate) struct Work<T> {
    /// Until the work has ended.
    pool: Option<Pool>,
    control: Control,
    messages: Receiver<Message<T>>,
    progress: Option<Progress>,
    was_stopped: bool,
}

struct Progress {
    report: Py<PyAny>,
    /// The bits of a float.
    share: Arc<AtomicU64>,
    last: Instant,
}

/// Takes an item, and breaks if no more are wanted.
pub(crate) type Sink<'a, T> = &'a (dyn Fn(T) -> ControlFlow<()> + Sync);

/// Does the work under the limits that the keywords give. No other keywords may be left.
pub(crate) fn run<T: Send + 'static>(
    keywords: Keywords<'_>,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let py = keywords.py;
    let answer = Work::start(keywords, 1, |control, _| work(control).map(Some))?.next(py)?;
    Ok(answer.expect("the work ends with its answer"))
}

impl<T: Send + 'static> Work<T> {
    /// The work may be `ahead` items ahead of their reader, and may end with a last one.
    pub(crate) fn start(
        mut keywords: Keywords<'_>,
        ahead: usize,
        work: impl FnOnce(&Control, Sink<T>) -> Result<Option<T>, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let threads: Option<NonZeroUsize> = keywords.take("threads")?;
        if threads.is_some_and(|count| count.get() > MAX_THREADS) {
            return Err(bad("threads", format_args!("the most is {MAX_THREADS}")));
        }
        let mut control = Control::default();
        control =
            keywords.read("memory", parse_bytes)?.into_iter().fold(control, Control::with_memory);
        let time_limit = keywords.read("time_limit", parse_duration)?;
        control = time_limit.into_iter().fold(control, Control::with_time_limit);
        let progress = keywords.take::<Py<PyAny>>("progress")?;
        if progress.as_ref().is_some_and(|report| !report.bind(keywords.py).is_callable()) {
            return Err(bad("progress", "give a function, which is called with the share done"));
        }
        keywords.finish()?;
        let progress =
            progress.map(|report| Progress { report, share: Arc::default(), last: Instant::now() });
        if let Some(share) = progress.as_ref().map(|progress| progress.share.clone()) {
            // Floats from 0 up are in the order of their bits.
            let note =
                move |done: f64| share.fetch_max(done.abs().min(1.0).to_bits(), Ordering::Relaxed);
            control = control.with_progress(move |done| _ = note(done));
        }
        let (pool, own) = (Pool::borrow(threads).map_err(raised)?, control.clone());
        let (sender, messages) = sync_channel(ahead);
        pool.threads.spawn(move || {
            let sink = |item| match sender.send(Message::Item(item)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let ended = catch_unwind(AssertUnwindSafe(|| work(&own, &sink)));
            let panicked = |_| Err(Error::Fault("a panic, which is told on standard error".into()));
            let _ = sender.send(Message::End(ended.unwrap_or_else(panicked)));
        });
        Ok(Self { pool: Some(pool), control, messages, progress, was_stopped: false })
    }

    /// An error is never followed by `None`, which would pass off a part for the whole.
    pub(crate) fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        if self.was_stopped {
            return Err(PyRuntimeError::new_err("this work was stopped before its end"));
        } else if self.pool.is_none() {
            return Ok(None);
        }
        let next = match self.wait(py) {
            Ok(Message::Item(item)) => Ok(Some(item)),
            Ok(Message::End(last)) => {
                self.pool.take().into_iter().for_each(Pool::give_back);
                last.map_err(raised).and_then(|last| self.report(py, true).map(|()| last))
            }
            Err(interruption) => {
                self.stop(py);
                Err(interruption)
            }
        };
        self.was_stopped = next.is_err();
        next
    }

    fn wait(&mut self, py: Python<'_>) -> PyResult<Message<T>> {
        let started = Instant::now();
        self.report(py, false)?;
        while started.elapsed() < SPIN {
            match self.messages.try_recv() {
                Ok(message) => return Ok(message),
                Err(_) => thread::yield_now(),
            }
        }
        while self.pool.as_ref().is_some_and(|pool| pool.process == process::id()) {
            let messages = &mut self.messages;
            match py.detach(move || messages.recv_timeout(TICK)) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.report(py, false)?;
        }
        Err(PyRuntimeError::new_err("this work was begun in another process"))
    }

    fn report(&mut self, py: Python<'_>, is_done: bool) -> PyResult<()> {
        let is_due = |it: &&mut Progress| is_done || it.last.elapsed() >= TICK;
        let Some(progress) = self.progress.as_mut().filter(is_due) else { return Ok(()) };
        let share = f64::from_bits(progress.share.load(Ordering::Relaxed));
        progress.last = Instant::now();
        progress.report.call1(py, (if is_done { 1.0 } else { share },)).map(drop)
    }

    /// Waits a little, so that the next call finds the memory free.
    fn stop(&mut self, py: Python<'_>) {
        self.control.cancel();
        let (messages, deadline) = (&mut self.messages, Instant::now() + GRACE);
        let left = || deadline.checked_duration_since(Instant::now());
        py.detach(move || {
            while let Some(Ok(Message::Item(_))) = left().map(|left| messages.recv_timeout(left)) {}
        });
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        // An answer may keep the control, so work that has ended is not cancelled.
        if let Some(pool) = self.pool.take() {
            self.control.cancel();
            if pool.process != process::id() {
                std::mem::forget(pool);
            }
        }
    }
}
