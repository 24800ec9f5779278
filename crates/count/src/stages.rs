//! A count cut into stages whose layers the caller stores, for counts that outgrow memory.
//!
//! Each stage but the last makes one layer from an earlier one; the last joins. A layer is split
//! into any number of *parts*, and part `i` of a stage's inputs is all that its task `i` needs.
//! Part `j` of its own layer is then what all its tasks wrote for `j`, laid end to end.
//! docs/formats/layer.md gives the bytes.
//!
//! ```
//! use leaper_count::stages::Engine;
//! use leaper_count::{Options, Plan};
//! use leaper_graph::{Board, Kind, Problem};
//!
//! let problem = Problem::on_board(Board::new("6x6".parse()?), "knight".parse()?, Kind::Closed)?;
//! let plan = Plan::for_stages(&problem.circuit()?, &Options::default())?;
//! let engine = Engine::new(&plan, &Options::default())?;
//!
//! const PARTS: usize = 3;
//! let mut layers: Vec<[Vec<u8>; PARTS]> = Vec::new();
//! let mut total = num_bigint::BigUint::ZERO;
//! for (number, stage) in engine.stages().iter().enumerate() {
//!     let mut layer = [const { Vec::new() }; PARTS];
//!     for part in 0..PARTS {
//!         let mut task = engine.task(number, part, PARTS)?;
//!         for (input, &source) in stage.inputs.iter().enumerate() {
//!             task.read(input, &layers[source][part][..])?;
//!         }
//!         if stage.joins {
//!             total += task.join()?;
//!         } else {
//!             let output = task.advance(PARTS)?;
//!             for (part, bytes) in layer.iter_mut().enumerate() {
//!                 output.write(part, bytes)?;
//!             }
//!         }
//!     }
//!     layers.push(layer);
//! }
//! assert_eq!(total, 9862u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Read, Write};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::error::{Error, ensure};
use crate::options::Options;
use crate::plan::Plan;
use crate::schedule::forecast::{Forecast, forecast};
use crate::schedule::windows::{Window, Windows};
use crate::store::budget::Budget;
use crate::store::layer::{Layer, LayerBuilder, Partition, Spread};
use crate::store::stream::read_blocks;
use crate::vectors::Vectors;
use crate::workers::{Storage, Workers};

/// The most parts that a layer can have.
const MAX_PARTS: usize = 1 << 20;

/// One stage, with its forecast.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The earlier stages whose layers it reads: none at the start of a sweep, and up to two for
    /// the join, which must have equally many parts. No other stage reads those layers.
    pub inputs: Vec<usize>,
    /// Whether it is the last stage, which gives a number and no layer.
    pub joins: bool,
    /// The predicted bytes of its layer, as [`Output::write`] gives them.
    pub bytes: f64,
    /// The predicted bytes that its largest block takes while it is worked on, however many
    /// tasks there are.
    pub scratch: f64,
    /// The predicted seconds of all its tasks on one core, without reading and writing.
    pub seconds: f64,
}

/// The memory cap under which a task can hold so many bytes of input or output, whichever is more.
#[must_use]
pub fn memory_for(bytes: f64) -> f64 {
    Budget::cap_for(bytes)
}

/// Runs the tasks of a plan, each on all the threads of its control.
pub struct Engine<'a> {
    windows: Result<Windows<'a>, u64>,
    stages: Vec<Stage>,
    workers: Workers,
    has_tight_blocks: bool,
}

impl<'a> Engine<'a> {
    /// All tasks of one engine share its memory cap. Progress is reported for each task.
    ///
    /// # Errors
    /// If the plan is malformed or of an unknown version.
    pub fn new(plan: &'a Plan, options: &Options) -> Result<Self, Error> {
        let mut stages =
            vec![Stage { inputs: Vec::new(), joins: true, bytes: 0.0, scratch: 0.0, seconds: 0.0 }];
        let windows = match plan.windows(options)? {
            None => Err(plan.settled()),
            Some(windows) => {
                let stage = |(number, forecast): (usize, Forecast)| Stage {
                    inputs: windows_of(&windows, number)
                        .iter()
                        .filter_map(|window| window.input)
                        .collect(),
                    joins: number == windows.stored.len(),
                    bytes: if plan.has_tight_blocks() {
                        forecast.tight_bytes
                    } else {
                        forecast.plain_bytes
                    },
                    scratch: forecast.scratch,
                    seconds: forecast.seconds,
                };
                stages = forecast(&windows).into_iter().enumerate().map(stage).collect();
                Ok(windows)
            }
        };
        let largest = stages.iter().map(|stage| stage.bytes).fold(0.0, f64::max);
        Ok(Self {
            windows,
            stages,
            workers: Workers::for_stages(options, largest as u64),
            has_tight_blocks: plan.has_tight_blocks(),
        })
    }

    /// The stages, in an order in which they can run. There is always a last one that joins.
    #[must_use]
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Begins the task that reads one of so many parts of a stage's inputs. A stage with no input
    /// is best run as one part; otherwise all but one of its tasks have nothing to do.
    ///
    /// # Errors
    /// If there is no such stage or part.
    pub fn task(&self, stage: usize, part: usize, parts: usize) -> Result<Task<'_, 'a>, Error> {
        ensure(stage < self.stages.len(), "the plan has no such stage")?;
        ensure(part < parts && parts <= MAX_PARTS, "a layer has no such part")?;
        let mut task =
            Task { engine: self, stage, part, parts, inputs: Vec::new(), is_wanted: None };
        let Ok(windows) = &self.windows else { return Ok(task) };
        let bytes: f64 =
            self.stages[stage].inputs.iter().map(|&input| self.stages[input].bytes).sum();
        let spread = Spread::buckets_for(bytes / parts as f64);
        for window in windows_of(windows, stage) {
            let partition = match window.input {
                Some(input) => windows.partition_after(input),
                None => windows.join_partition(window.sweep),
            };
            let mut builder = LayerBuilder::new(&partition, spread, &self.workers.budget);
            if window.input.is_none() && Spread::Parts(parts).place(partition.hash(0)) == part {
                builder.start()?;
            }
            task.inputs.push(Input {
                stored: window.input.is_some(),
                cells: window.frontier.len(),
                partition,
                builder,
            });
        }
        Ok(task)
    }
}

/// The windows of a stage, one for each layer that it starts from.
fn windows_of<'c>(windows: &'c Windows, stage: usize) -> &'c [Window] {
    windows.stored.get(stage..=stage).unwrap_or(&windows.last[..windows.sweeps.len()])
}

struct Input {
    stored: bool,
    cells: usize,
    partition: Arc<Partition>,
    builder: LayerBuilder,
}

/// One part of one stage, which takes in its inputs and then runs.
pub struct Task<'e, 'a> {
    engine: &'e Engine<'a>,
    stage: usize,
    part: usize,
    parts: usize,
    inputs: Vec<Input>,
    is_wanted: Option<Box<dyn Fn(u64) -> bool + Send + Sync + 'e>>,
}

impl<'e> Task<'e, '_> {
    /// Makes only the blocks whose patterns are wanted, and skips the work that serves no other.
    /// Under a flip, a pattern and its image must get the same answer.
    pub fn only(&mut self, is_wanted: impl Fn(u64) -> bool + Send + Sync + 'e) {
        self.is_wanted = Some(Box::new(is_wanted));
    }

    /// Takes in what one task wrote for this part. `input` is a place in [`Stage::inputs`].
    ///
    /// # Errors
    /// If reading fails, the bytes are no blocks of this part, or they exceed the memory cap.
    pub fn read(&mut self, input: usize, bytes: impl Read) -> Result<(), Error> {
        let input = self.inputs.iter_mut().filter(|input| input.stored).nth(input);
        let Some(Input { cells, partition, builder, .. }) = input else {
            return Err(Error::Invalid("the stage has no such input".into()));
        };
        read_blocks(bytes, &self.engine.workers.budget, |block| {
            block.validate(*cells)?;
            let part = Spread::Parts(self.parts).place(partition.hash(block.header.pattern));
            ensure(part == self.part, "a block belongs to another part")?;
            builder.copy(block)
        })
    }

    /// Runs a stage that makes a layer, and splits the result into so many parts.
    ///
    /// # Errors
    /// If the stage joins, the parts are over 2^20, the input holds a pattern twice, or the memory
    /// cap is exceeded.
    pub fn advance(mut self, parts: usize) -> Result<Output, Error> {
        let Engine { windows, workers, .. } = self.engine;
        ensure((1..=MAX_PARTS).contains(&parts), "a layer cannot have so many parts")?;
        let found = windows
            .as_ref()
            .ok()
            .and_then(|windows| Some((windows, windows.stored.get(self.stage)?)));
        let (Some((windows, window)), Some(input)) = (found, self.inputs.pop()) else {
            return Err(Error::Invalid("the last stage makes no layer".into()));
        };
        let compiled = windows.compile(window);
        let storage =
            windows.storage(self.stage, Spread::Parts(parts), self.engine.has_tight_blocks);
        let is_wanted = self.is_wanted.as_deref().map(|it| it as _);
        let storage = Storage { is_wanted, ..storage };
        let (control, buckets) = (&workers.options.control, input.builder.finish().buckets);
        let report = |share| control.report(share);
        let layer = control.install(|| workers.sweep(buckets, &compiled, &storage, &report))?;
        Ok(Output(layer, workers.budget.vectors))
    }

    /// Runs the last stage. The count is the sum over all parts.
    ///
    /// # Errors
    /// If the stage is not the last, the input holds a pattern twice, or the memory cap is exceeded.
    pub fn join(self) -> Result<BigUint, Error> {
        let Engine { windows, workers, stages, .. } = self.engine;
        ensure(stages[self.stage].joins, "only the last stage joins")?;
        match windows {
            Err(count) => Ok(if self.part == 0 { *count } else { 0 }.into()),
            Ok(windows) => {
                let layers: Vec<_> =
                    self.inputs.into_iter().map(|it| it.builder.finish()).collect();
                let halves = windows.last.each_ref().map(|window| &layers[window.sweep]);
                let control = &workers.options.control;
                control.install(|| {
                    workers.join(halves, &windows.meeting(), &|share| control.report(share))
                })
            }
        }
    }
}

/// What one task adds to each part of its stage's layer.
pub struct Output(Layer, Vectors);

impl Output {
    /// The length of what [`Self::write`] gives for a part.
    #[must_use]
    pub fn bytes(&self, part: usize) -> u64 {
        self.0.buckets.get(part).map_or(0, |bucket| bucket.bytes() as u64)
    }

    /// Frees a part that has been written.
    pub fn discard(&mut self, part: usize) {
        self.0.buckets.get_mut(part).map(std::mem::take);
    }

    /// Writes a part's blocks in ascending order of pattern, so the bytes are the same on every
    /// run. It makes many small writes.
    ///
    /// # Errors
    /// If writing fails, or the blocks have changed in memory.
    pub fn write(&self, part: usize, to: &mut impl Write) -> io::Result<()> {
        let Some(bucket) = self.0.buckets.get(part) else { return Ok(()) };
        bucket.verify(self.1).map_err(io::Error::other)?;
        let mut blocks: Vec<_> =
            bucket.blocks().map(|block| (block.header.pattern, block.bytes)).collect();
        blocks.sort_unstable_by_key(|&(pattern, _)| pattern);
        blocks.iter().try_for_each(|(_, bytes)| to.write_all(bytes))
    }
}
