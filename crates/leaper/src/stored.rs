//! Certificates and records, read back.

use std::path::Path;

use leaper_check::Checked;
use serde_json::json;

use crate::check::input::{Document, Fault, Form, Format, Input, Source};
use crate::{BigUint, Control, Error, Problem, Vertex};

/// One JSON object of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stored {
    /// Its text.
    pub text: String,
    /// What it says.
    pub claim: Claim,
}

/// What a certificate or a record says.
#[derive(Clone, Debug)]
pub enum Claim {
    /// These cells are a tour of the problem. The checker has verified it.
    Tour(Problem, Vec<Vertex>),
    /// There is no tour, by this argument. The checker has verified it.
    NoTour(String),
    /// There are so many tours. Nothing has been recounted.
    Count(BigUint),
}

impl Stored {
    /// All the certificates and records of a file.
    ///
    /// # Errors
    /// If it holds anything else, a certificate is invalid, or a limit is reached.
    pub fn read(path: &Path, control: &Control) -> Result<Vec<Self>, Error> {
        let source = Source::Path(path);
        Self::all(Input::open(source, control)?, control).map_err(|fault| match fault {
            Fault::Invalid(fault) => {
                source.place(Error::invalid(format!("it is invalid: {fault}")))
            }
            Fault::Failed(error) => source.place(error),
        })
    }

    fn all(mut input: Input, control: &Control) -> Result<Vec<Self>, Fault> {
        /// The bytes that an object is held in, for each byte of its text.
        const GROWTH: f64 = 20.0;
        if input.form()? != Form::Json {
            return Err(Fault::unreadable("it holds no certificate or record"));
        }
        let (mut all, mut control) = (Vec::new(), control.clone());
        while let Some(document) = input.document()? {
            let claim = Claim::of(&document, &control).map_err(|it| it.on_line(document.line))?;
            control = control.reserve("the file", GROWTH * document.text.len() as f64)?;
            all.push(Self { text: document.text + "\n", claim });
        }
        Ok(all)
    }
}

impl Claim {
    fn of(document: &Document, control: &Control) -> Result<Self, Fault> {
        Ok(match document.format()? {
            Format::Record => Self::Count(leaper_audit::Record::read(&document.text)?.count),
            Format::Certificate => match document.certificate(control)? {
                Checked::Tour(tour) => {
                    let problem = serde_json::from_value(json!(tour.problem()));
                    Self::Tour(problem.map_err(Error::invalid)?, tour.cells().to_vec())
                }
                Checked::Refutation(proof) => {
                    Self::NoTour(format!("{}\n{}", proof.claim(), proof.sentences().join("\n")))
                }
            },
            _ => return Err(Fault::unreadable("it is no certificate or record")),
        })
    }
}
