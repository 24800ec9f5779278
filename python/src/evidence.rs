//! Proofs, checks, pictures and files.

use std::io::Write;
use std::path::PathBuf;

use leaper::draw::{Draw, Drawn, Format, Style, Tiling};
use leaper::{BigUint, Check, Claim, Error, InputFile, OutputFile, Prove, Stored, Verdict};
use pyo3::prelude::*;

use crate::counts::Entries;
use crate::failure::{raised, with_keywords};
use crate::keywords::{Keywords, bad};
use crate::problem::{Problem, query};
use crate::tours::packed;
use crate::work;

/// The tour if there is one, the verdict in words, and the certificate.
type Proved = (Option<Vec<u8>>, String, String);

#[pyfunction]
pub(crate) fn prove(problem: &Problem, keywords: Keywords<'_>) -> PyResult<Proved> {
    let description = problem.description.clone();
    work::run(keywords, move |control| {
        let proof = Prove::new(query(&description)?).run(control)?;
        let undecided = || Error::Undecided(proof.to_string().trim_end().to_owned());
        let certificate = proof.certificate().ok_or_else(undecided)? + "\n";
        let tour = match proof.verdict() {
            Verdict::Exists(cells) => Some(packed(cells)),
            _ => None,
        };
        Ok((tour, proof.to_string(), certificate))
    })
}

#[derive(FromPyObject)]
pub(crate) enum Source {
    Text(String),
    Path(PathBuf),
}

/// The verdict, its grounds, and the number of tours.
#[pyfunction]
pub(crate) fn check(
    source: Source,
    problem: &Problem,
    mut keywords: Keywords<'_>,
) -> PyResult<(String, Vec<String>, u64)> {
    let description = (*problem.description).clone();
    let (holes, duplicates) = (keywords.flag("holes")?, keywords.flag("allow_duplicates")?);
    let (published, repeat) =
        (keywords.take("published")?.unwrap_or(true), keywords.flag("repeat")?);
    let (seed, effort) = (keywords.take::<u64>("seed")?, keywords.take::<f64>("effort")?);
    let checked = work::run(keywords, move |control| {
        let check = match &source {
            Source::Text(text) => Check::new(text),
            Source::Path(path) => Check::file(path),
        };
        let check = check.about(description).holes(holes).allow_duplicates(duplicates);
        check.seed(seed).effort(effort).published(published).repeat(repeat).run(control)
    })?;
    let lines = checked.lines.iter().chain(&checked.passed_over).map(|line| with_keywords(line));
    Ok((checked.verdict.to_string(), lines.collect(), checked.tours))
}

#[derive(FromPyObject)]
pub(crate) enum Subject {
    Table(Py<Entries>),
    Written(Source),
}

/// The picture, in the format that the ending of `name` gives.
#[pyfunction]
pub(crate) fn draw(
    subject: Option<Subject>,
    problem: &Problem,
    name: PathBuf,
    mut keywords: Keywords<'_>,
) -> PyResult<Vec<u8>> {
    let format = Format::named_by(&name).map_err(raised)?;
    let (description, style) = ((*problem.description).clone(), style(&mut keywords)?);
    let (holes, reading) = (keywords.flag("holes")?, keywords.parse("as_")?);
    let (limit, phrase) = (keywords.take::<usize>("limit")?, keywords.take::<String>("phrase")?);
    let (width, solution) = (keywords.take("width")?, keywords.flag("solution")?);
    work::run(keywords, move |control| {
        let draw = match &subject {
            None => Draw::board(),
            Some(Subject::Table(entries)) => Draw::table(&entries.get().0),
            Some(Subject::Written(Source::Text(text))) => Draw::new(text),
            Some(Subject::Written(Source::Path(path))) => Draw::file(path),
        };
        let draw = draw.about(description).holes(holes).reading(reading).limit(limit);
        match draw.phrase(phrase).solution(solution).style(style).run(control)? {
            Drawn::Page(page) => page.bytes(format, width),
            Drawn::Invalid(fault) => Err(Error::invalid(format_args!("it is invalid: {fault}"))),
        }
    })
}

fn style(keywords: &mut Keywords<'_>) -> PyResult<Style> {
    let mut style = Style::default();
    style.title = keywords.take("title")?;
    style.caption = keywords.take("caption")?;
    style.show = keywords.parse("show")?;
    style.sums = keywords.take("sums")?;
    style.coordinates = keywords.take("coordinates")?;
    style.seconds = keywords.take("animate")?;
    style.columns = keywords.take("columns")?;
    style.tiling = keywords.parse::<Tiling>("tile")?;
    match (keywords.flag("mirror")?, &mut style.tiling) {
        (true, None) => return Err(bad("mirror", "it needs `tile`")),
        (is_mirrored, Some(tiling)) => tiling.is_mirrored = is_mirrored,
        _ => {}
    }
    style.is_black_and_white = keywords.flag("black_and_white")?;
    style.line_colour = keywords.parse("line_colour")?;
    style.line_width = keywords.take("line_width")?;
    style.tile_colour = keywords.parse("tile_colour")?;
    style.fill_colour = keywords.parse("fill_colour")?;
    Ok(style)
}

#[pyfunction]
pub(crate) fn is_picture(name: PathBuf) -> bool {
    Format::of_path(&name).is_some()
}

#[derive(IntoPyObject)]
pub(crate) enum Loaded {
    Tour(Vec<String>),
    NoTour(String),
    Count(BigUint),
}

/// What each object of a file says, with its text.
#[pyfunction]
pub(crate) fn load(path: PathBuf, keywords: Keywords<'_>) -> PyResult<Vec<(Loaded, String)>> {
    let loaded = |Stored { claim, text, .. }| match claim {
        Claim::Tour(problem, cells) => {
            (Loaded::Tour(cells.iter().map(|&cell| problem.vertex_name(cell)).collect()), text)
        }
        Claim::NoTour(argument) => (Loaded::NoTour(argument), text),
        Claim::Count(count) => (Loaded::Count(count), text),
    };
    work::run(keywords, move |control| {
        Ok(Stored::read(&path, control)?.into_iter().map(loaded).collect())
    })
}

#[pyfunction]
pub(crate) fn read(path: PathBuf, keywords: Keywords<'_>) -> PyResult<String> {
    work::run(keywords, move |control| InputFile::open(&path, control)?.text())
}

/// Replaces the file whole, or leaves it as it was.
#[pyfunction]
pub(crate) fn write(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| {
        let mut file = OutputFile::create(&path, &[]).map_err(raised)?;
        file.write_all(bytes)?;
        file.finish().map_err(raised)
    })
}
