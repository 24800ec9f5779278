//! What a whole job needs, given what its passes do.

use leaper_graph::{Error, compared_bytes_in_words};

use crate::folder::{BLOCK_BYTES, free_disk};
use crate::job::Job;
use crate::manifest::{Forecast, Method, Pass};
use crate::status::{PassStatus, Status};

/// The samples of one stage take about so much at most.
const SAMPLE_BYTES: u64 = 2 << 20;

/// How much is deleted, and how soon.
#[derive(Clone, Copy, PartialEq)]
enum Thrift {
    /// A layer stays until its successor has been used up.
    Ample,
    /// A band of a layer goes as soon as its readers are done.
    Least,
}

impl Job {
    /// What the whole job is predicted to need. It takes less disk if there is less, down to
    /// [`Job::least_disk`].
    #[must_use]
    pub fn forecast(&self) -> Forecast {
        self.total(&self.forecasts())
    }

    /// The bytes of disk that the job is predicted to need at least.
    #[must_use]
    pub fn least_disk(&self) -> u64 {
        self.peak_disk(&self.forecasts(), 0, Thrift::Least)
    }

    /// The predicted seconds of the passes that every [`Part`](crate::Part) needs.
    #[must_use]
    pub fn shared_seconds(&self) -> f64 {
        let shared = self.passes().iter().zip(&self.readers).filter(|it| it.1.is_some());
        shared.map(|(pass, _)| pass.forecast.seconds).sum::<f64>() + 0.0
    }

    /// What its finished tasks have taken, in the terms of the forecast. The time is their wall time.
    #[must_use]
    pub fn measured(&self, status: &Status) -> Forecast {
        self.total(&status.passes.iter().map(PassStatus::measured).collect::<Vec<_>>())
    }

    /// The share of the predicted time that some tasks take.
    #[must_use]
    pub fn share_of(&self, tasks: impl IntoIterator<Item = u64>) -> f64 {
        let passes = self.passes();
        let each = tasks.into_iter().filter_map(|task| passes.get(self.pass_of(task)));
        let seconds: f64 = each.map(|pass| pass.forecast.seconds / pass.tasks as f64).sum();
        let all: f64 = passes.iter().map(|pass| pass.forecast.seconds).sum();
        seconds / all.max(f64::MIN_POSITIVE) + 0.0
    }

    fn forecasts(&self) -> Vec<Forecast> {
        self.passes().iter().map(Pass::forecast).collect()
    }

    fn total(&self, passes: &[Forecast]) -> Forecast {
        let [ample, least] = [Thrift::Ample, Thrift::Least].map(|it| self.peak_disk(passes, 0, it));
        Forecast {
            seconds: passes.iter().map(|pass| pass.seconds).sum::<f64>() + 0.0,
            memory_bytes: passes.iter().map(|pass| pass.memory_bytes).max().unwrap_or(0),
            disk_bytes: ample.min(self.manifest.disk_bytes.unwrap_or(u64::MAX).max(least)),
        }
    }

    /// The most bytes that are on the disk at once, from a pass on.
    fn peak_disk(&self, passes: &[Forecast], first: usize, thrift: Thrift) -> u64 {
        let bytes = |pass: usize| passes[pass].disk_bytes as f64;
        let mut freed = vec![0.0; passes.len()];
        let (mut held, mut peak) = (0.0, 0.0_f64);
        for (number, pass) in self.passes().iter().enumerate() {
            let frees = !self.manifest.keep_layers;
            if let Some(reader) = self.readers[number].filter(|_| frees) {
                let next = self.readers[reader].filter(|_| thrift == Thrift::Ample);
                freed[next.unwrap_or(reader)] += bytes(number);
            }
            let mut most = held + bytes(number);
            if let [input] = pass.inputs[..]
                && frees
                && thrift == Thrift::Least
            {
                // The peak comes with the first band or with the last.
                let band = 1.0 / self.passes()[input].bands as f64;
                most -= (1.0 - band) * bytes(input).min(bytes(number));
            }
            peak = if number < first { 0.0 } else { peak.max(most) };
            // What a pass spills is gone when it ends.
            held += if pass.spill().is_some() { 0.0 } else { bytes(number) } - freed[number];
        }
        let samples = self.passes().iter().enumerate().map(|(number, pass)| match &pass.method {
            Method::Frontier { late, .. } => {
                let layers: f64 = pass.inputs.iter().chain([&number]).map(|&it| bytes(it)).sum();
                let share = (crate::frontier::SAMPLED_TASKS as f64 / pass.tasks as f64).min(1.0);
                ((layers * share) as u64).min(SAMPLE_BYTES) * (1 + late.len() as u64)
            }
            _ => 0,
        });
        // Each task has a receipt, and the ends of its files.
        let blocks: u64 = self.passes().iter().map(|pass| 2 + pass.tasks * (1 + pass.bands)).sum();
        (peak as u64).saturating_add(samples.sum::<u64>() + blocks * BLOCK_BYTES)
    }

    /// Refuses to start on a disk, or under a cap, that is predicted to fill.
    pub(crate) fn require_disk(&self, status: &Status, cap: Option<u64>) -> Result<(), Error> {
        let Some(first) = status.passes.iter().position(|it| !it.left.is_empty()) else {
            return Ok(());
        };
        let least = self.peak_disk(&self.forecasts(), first, Thrift::Least);
        let more = least.saturating_sub(self.folder.held_bytes());
        let words = |sizes: [u64; 2]| compared_bytes_in_words(sizes.map(|bytes| bytes as f64));
        let shortage = match (cap, free_disk(&self.folder.0)) {
            (Some(cap), _) if cap < least => {
                let [least, cap] = words([least, cap]);
                format!("{least} of disk, and `disk` allows {cap}; raise it")
            }
            (_, Some(free)) if free < more => {
                let ([more, free], folder) = (words([more, free]), self.folder.0.display());
                format!("{more} more of disk, and {folder} has {free} free; move the folder")
            }
            _ => return Ok(()),
        };
        Err(Error::too_large(format_args!(
            "the job is predicted to need {shortage}, plan it anew with a smaller `disk`, \
             or pass `no-disk-check`"
        )))
    }
}
