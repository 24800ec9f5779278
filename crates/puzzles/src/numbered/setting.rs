//! Setting a puzzle: the clues of a solution are taken away for as long as it stays the only one.
//!
//! One pass leaves none to spare, since a clue that is needed beside some others is needed beside
//! fewer too. Another solution must break the clue just taken, so the search looks only at those.

use std::ops::ControlFlow::{Break, Continue};

use leaper_graph::{Clue, Control, Error, Problem, Vertex};

use crate::numbered::effort::Effort;
use crate::numbered::magic::domains::{Conditions, MAX_CELLS};
use crate::numbered::rules::Rules;
use crate::numbered::task::Task;

/// Takes away the clues of a solution.
pub struct Setter {
    /// Its problem has the clues that are being tried.
    task: Task,
    bare: Problem,
}

impl Setter {
    /// For a problem that has no clues.
    ///
    /// # Errors
    /// If it has over 1024 cells, or the rules do not suit it.
    pub fn new(problem: &Problem, rules: &Rules, control: &Control) -> Result<Self, Error> {
        if problem.vertex_count() > MAX_CELLS as u64 {
            return Err(Error::too_large(format_args!("a puzzle has at most {MAX_CELLS} cells")));
        }
        Ok(Self { task: Task::new(problem, rules, control)?, bare: problem.clone() })
    }

    /// Those that are left of all the clues of a solution, which are tried from the last back. One
    /// always stays, to make the tour a numbering. `None` if that takes over so many steps.
    ///
    /// # Errors
    /// If the control ends it.
    pub fn thin(
        &mut self,
        mut clues: Vec<Clue>,
        steps: u64,
        control: &Control,
    ) -> Result<Option<Vec<Clue>>, Error> {
        let (mut effort, all) = (Effort::new(steps, control), clues.len());
        for place in (0..all).rev() {
            control.check()?;
            control.report(1.0 - place as f64 / all as f64);
            let clue = clues.remove(place);
            self.task.problem = self.bare.clone().with_clues(clues.iter().copied())?;
            if clues.is_empty() || self.has_solution_against(clue, &mut effort) {
                clues.insert(place, clue);
            }
            if effort.steps_left() == 0 {
                return control.check().map(|()| None);
            }
        }
        Ok(Some(clues))
    }

    fn has_solution_against(&self, (number, cell): Clue, effort: &mut Effort) -> bool {
        let (task, own) = (&self.task, number as usize - 1);
        let allows = |[from, to]: [Vertex; 2], place| {
            (from, place) != (cell, own) && (to, place + 1) != (cell, own)
        };
        let starts =
            task.first.map_or_else(|| task.graph.vertices().collect(), |first| vec![first]);
        let (lines, allows, starts) = (&task.lines, &allows, &starts);
        let search = Conditions { task, lines, allows, starts, root: None, steers: false };
        search
            .search(effort, &mut |tour| if task.fits(tour) { Break(()) } else { Continue(()) })
            .is_break()
    }
}
