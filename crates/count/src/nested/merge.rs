//! Shortens a recorded period.
//!
//! Two states that lead to the same counts, as mirror images do, can be added up and go on as one.
//! States start in classes by their ways to close, and a class is split until all its states feed
//! each class alike. To compare what they feed, each class has a random *key* of 128 bits, and a
//! slot's *future* is the sum of the keys that it reaches. The key 0 is for what reaches no cycle.

use hashbrown::HashMap;
use leaper_graph::Control;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::period::{Level, Period};
use crate::error::Error;

/// One level may make counts at most so many bits longer, and one state close in so many ways.
const MAX_GROWTH: u32 = 30;

type Key = u128;

impl Period {
    pub(super) fn merged(self, control: &Control) -> Result<Self, Error> {
        let keys = stable_keys(&self.levels, control)?;
        let classes = keys.each_ref().map(|keys| Classes::of(keys));
        let mut start = vec![BigUint::ZERO; classes[0].firsts.len()];
        for (class, count) in classes[0].of_state.iter().zip(self.start) {
            class.iter().for_each(|&class| start[class] += &count);
        }
        let level = |phase: usize| {
            let own = &self.levels[phase];
            own.merged(&own.futures(&keys[1 - phase]), [&classes[phase], &classes[1 - phase]])
        };
        Ok(Self { levels: [level(0)?, level(1)?], start })
    }
}

fn stable_keys(levels: &[Level; 2], control: &Control) -> Result<[Vec<Key>; 2], Error> {
    let mut keys = levels.each_ref().map(|level| vec![0; level.states]);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    // Splits each class by one more trait of its states, and returns the number of classes.
    let mut split = |keys: &mut [Key], traits: &[Key]| {
        let mut known: HashMap<(Key, Key), Key> = HashMap::from([((0, 0), 0)]);
        for (key, &own) in keys.iter_mut().zip(traits) {
            *key = *known.entry((*key, own)).or_insert_with(|| random.random());
        }
        known.len()
    };
    let mut sizes = [0; 2];
    for (phase, level) in levels.iter().enumerate() {
        let mut closing = vec![0; level.states];
        level.closing.iter().for_each(|&(state, cycles)| closing[state as usize] = cycles.into());
        sizes[phase] = split(&mut keys[phase], &closing);
    }
    loop {
        let before = sizes;
        for (phase, level) in levels.iter().enumerate() {
            control.check()?;
            let futures = level.futures(&keys[1 - phase]);
            sizes[phase] = split(&mut keys[phase], &futures[1..]);
        }
        if sizes == before {
            return Ok(keys);
        }
    }
}

/// The classes of the states that reach a cycle.
struct Classes {
    of_state: Vec<Option<usize>>,
    /// One state of each.
    firsts: Vec<usize>,
}

impl Classes {
    fn of(keys: &[Key]) -> Self {
        let (mut numbers, mut firsts) = (HashMap::new(), Vec::new());
        let class = |(state, &key): (usize, &Key)| {
            let fresh = || {
                firsts.push(state);
                firsts.len() - 1
            };
            (key != 0).then(|| *numbers.entry(key).or_insert_with(fresh))
        };
        Self { of_state: keys.iter().enumerate().map(class).collect(), firsts }
    }
}

impl Level {
    fn futures(&self, next_keys: &[Key]) -> Vec<Key> {
        let mut futures = vec![0; self.slot_count()];
        let feed = |future: &mut Key, more| *future = future.wrapping_add(more);
        self.next
            .iter()
            .zip(next_keys)
            .for_each(|(&slot, &key)| feed(&mut futures[slot as usize], key));
        for [terms @ .., sum] in self.sums.iter().rev() {
            let future = futures[*sum as usize];
            terms.iter().for_each(|&slot| feed(&mut futures[slot as usize], future));
        }
        futures
    }

    /// The same level on classes. Of the slots with one future, only the last passes anything on,
    /// and it gets all that the others would have.
    fn merged(&self, futures: &[Key], [own, next]: [&Classes; 2]) -> Result<Self, Error> {
        let lasts: HashMap<Key, usize> = futures.iter().copied().zip(0..).skip(1).collect();
        let last = |slot: usize| lasts.get(&futures[slot]).copied().filter(|_| futures[slot] != 0);
        let mut level =
            Self { states: own.firsts.len(), next: vec![0; next.firsts.len()], ..Self::default() };
        // Each old slot's new one, which stays 0 unless it is such a last.
        let (mut slots, mut outputs) = (vec![0; futures.len()], std::mem::take(&mut level.next));
        for (&state, slot) in own.firsts.iter().zip(1..) {
            last(1 + state).into_iter().for_each(|last| level.add(slot, &mut slots[last]));
        }
        for [terms @ .., sum] in &self.sums {
            if let Some(last) = last(*sum as usize) {
                terms.iter().for_each(|&term| level.add(slots[term as usize], &mut slots[last]));
            }
        }
        for (&slot, class) in self.next.iter().zip(&next.of_state) {
            class.iter().for_each(|&class| level.add(slots[slot as usize], &mut outputs[class]));
        }
        level.next = outputs;
        let closing = self.closing.iter().filter_map(|&(state, cycles)| {
            let class =
                own.of_state[state as usize].filter(|&it| own.firsts[it] == state as usize)?;
            Some((class as u32, cycles))
        });
        level.closing = closing.collect();

        let mut sizes = Vec::new();
        level.add_up(std::iter::repeat_n(1.0_f64, level.states), &mut sizes);
        level.growth = sizes.into_iter().fold(1.0, f64::max).log2() as u32 + 1;
        if level.growth > MAX_GROWTH || level.closing.iter().any(|it| it.1 >> MAX_GROWTH > 0) {
            return Err(Error::too_large("the counts of this strip grow too fast for a period"));
        }
        level.reuse_slots();
        Ok(level)
    }
}
