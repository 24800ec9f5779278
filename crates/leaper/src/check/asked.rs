//! What the options say about a file, which may state some or all of its own problem.

use leaper_check::{Problem, Repeats, Rules, Tour, TourReader};
use serde_json::{Map, Value, json};

use super::input::Fault;
use crate::{Description, Error, Kind, Moves, Piece, Query, Surface};

pub(crate) struct Asked<'a> {
    description: &'a Description,
    /// The whole problem, if a size, board or graph is named.
    pub(crate) query: Option<Query>,
    pub(crate) rules: Rules,
}

impl<'a> Asked<'a> {
    pub(crate) fn new(description: &'a Description) -> Result<Self, Error> {
        if description.convention.uses_symmetry() {
            return Err(Error::invalid("`symmetry` and `classes` cannot be asked of a file"));
        }
        let query = description.place.is_some().then(|| description.query()).transpose()?;
        Ok(Self {
            description,
            query,
            rules: Rules::stated(&description.rules).map_err(Error::invalid)?,
        })
    }

    /// Whether any option says something of the problem.
    pub(crate) fn names_problem(&self) -> bool {
        let Description { place, piece, surface, without, kind, from, to, .. } = self.description;
        let has_name = [piece, surface, from, to].into_iter().any(Option::is_some);
        place.is_some()
            || kind.is_some()
            || has_name
            || !without.is_empty()
            || self.description.has_conditions()
    }

    /// With a size, board or graph the options name a whole problem. Without, they amend another.
    fn statement(&self, mut otherwise: Value) -> Result<Value, Error> {
        if let Some(query) = &self.query {
            return Ok(json!(query.problem()));
        }
        let Description { piece, surface, without, kind, from, to, uses, avoids, .. } =
            self.description;
        let piece = piece.as_deref().map(str::parse::<Piece>).transpose()?;
        let surface = surface.as_deref().map(str::parse::<Surface>).transpose()?;
        let is_open = kind.map_or(otherwise["kind"] == "open", |kind| kind == Kind::Open);
        let fields = [
            ("piece", json!(piece.map(|piece| piece.to_string()))),
            ("surface", json!(surface.map(|surface| surface.to_string()))),
            ("without", json!(Some(without).filter(|holes| !holes.is_empty()))),
            ("kind", json!(kind)),
            ("from", json!(from.as_ref().filter(|_| is_open))),
            ("to", json!(to.as_ref().filter(|_| is_open))),
            ("use", pairs(uses)?),
            ("avoid", pairs(avoids)?),
        ];
        let given = fields.into_iter().filter(|(_, value)| !value.is_null());
        let given = given.map(|(key, value)| (key.to_owned(), value));
        otherwise.as_object_mut().unwrap_or(&mut Map::new()).extend(given);
        Ok(otherwise)
    }

    /// A reader for written tours.
    pub(crate) fn reader(&self, repeats: Repeats, takes_holes: bool) -> Result<TourReader, Fault> {
        let implied = self.description.rules.lengths.as_ref().map(|lengths| lengths.piece());
        let piece = implied.unwrap_or_else(Piece::knight).to_string();
        let statement = self.statement(json!({"piece": piece, "kind": "closed"}))?;
        if takes_holes && statement.get("graph").is_some() {
            return Err(Fault::unreadable("`holes` is for grids, not for the tours of a graph"));
        }
        let reader = TourReader::new(&statement, repeats)?;
        Ok(reader.rules(Rules::stated(&self.description.rules)?).holes(takes_holes))
    }

    /// The problem that the options ask about, for a file that states its own.
    pub(crate) fn instead_of(&self, stated: &Problem) -> Result<Problem, Fault> {
        if !self.names_problem() {
            return Ok(stated.clone());
        }
        let misfit = |why| Fault::Invalid(format!("the options do not fit {stated}: {why}"));
        Problem::stated(&self.statement(json!(stated))?).map_err(misfit)
    }

    /// Requires that any options name the problem that the file states.
    pub(crate) fn require_problem(&self, stated: &Problem) -> Result<(), Fault> {
        let asked = self.instead_of(stated)?;
        if asked == *stated {
            return Ok(());
        }
        Err(Fault::Invalid(format!(
            "the file is about another problem: {stated}, {}; not {asked}, {}",
            stated.tours(),
            asked.tours()
        )))
    }

    /// A closed tour has no ends, so `from` and `to` say how it must be written.
    pub(crate) fn require_written(&self, tour: &Tour) -> Result<(), Fault> {
        let Description { from, to, .. } = self.description;
        if !tour.problem().is_open() {
            tour.verify_written(from.as_deref(), to.as_deref())?;
        }
        Ok(())
    }

    /// Refuses the options that only a tour can meet. To ignore one would pass for a check.
    pub(crate) fn refuse_for(&self, content: &str, stated: &Problem) -> Result<(), Error> {
        let Description { rules, kind, from, to, .. } = self.description;
        let is_open = kind.map_or(stated.is_open(), |kind| kind == Kind::Open);
        let given = [
            ("magic", rules.magic.is_some()),
            ("lengths", rules.lengths.is_some()),
            ("from", from.is_some() && !is_open),
            ("to", to.is_some() && !is_open),
        ];
        refuse(given, "tours", content)
    }

    /// The graph, which the plain form of a witness cannot hold.
    pub(crate) fn graph(&self) -> Option<&crate::Problem> {
        self.query.as_ref().map(Query::problem).filter(|problem| problem.board().is_none())
    }
}

/// The moves of some lists of chains as a statement holds them, or null. With no place to tell its
/// names, every dash parts two.
fn pairs(lists: &[Moves]) -> Result<Value, Error> {
    let mut pairs = Vec::new();
    let chains = lists.iter().flat_map(|moves| match moves {
        Moves::Written(list) => {
            leaper_graph::chains(list).map(|chain| chain.split(['-', '–']).collect()).collect()
        }
        Moves::Pair(names) => vec![Vec::from_iter(names.iter().map(String::as_str))],
    });
    for names in chains {
        if let [name] = names[..] {
            let chain = leaper_graph::text::quoted(name);
            return Err(Error::invalid(format_args!(
                "{chain} is no move; write two cells with a dash between"
            )));
        }
        pairs.extend(names.windows(2).map(|pair| json!(pair)));
    }
    Ok(if pairs.is_empty() { Value::Null } else { pairs.into() })
}

/// Fails with the first option that is given, which is for another content than the file's.
pub(crate) fn refuse<const N: usize>(
    options: [(&str, bool); N],
    is_for: &str,
    content: &str,
) -> Result<(), Error> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((name, _)) => {
            Err(Error::invalid(format_args!("`{name}` is for {is_for}, not for {content}")))
        }
        None => Ok(()),
    }
}
