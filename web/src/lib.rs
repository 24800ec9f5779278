//! The page's door to the library: a request as JSON, and messages back as they are known.
//!
//! `page/messages.ts` has the same types. Work is cancelled by ending its worker.

mod check;
mod explore;
mod message;
mod play;
mod reach;
mod setup;

use std::sync::atomic::{AtomicU32, Ordering};

use leaper::{Control, Error};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::check::Sheet;
use crate::message::{Message, tell};
use crate::setup::Setup;

/// What a phone's browser can be expected to give.
const MEMORY: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Explore { setup: Setup },
    Tour { setup: Setup, seed: u32 },
    Puzzle { setup: Setup, seed: u32 },
    Play { setup: Setup, path: Vec<String>, next: Vec<String> },
    Moves { setup: Setup },
    Check { sheet: Sheet },
    Picture { sheet: Sheet, name: String },
}

/// Answers a request, which may come with a file. The result is the file that it asks for, if any.
#[wasm_bindgen]
#[must_use]
pub fn answer(request: &str, file: &[u8]) -> Vec<u8> {
    let told = AtomicU32::new(0);
    let control = Control::default().with_memory(MEMORY).with_progress(move |share| {
        let percent = (100.0 * share) as u32;
        if told.swap(percent, Ordering::Relaxed) != percent {
            tell(&Message::Progress { share });
        }
    });
    let request = serde_json::from_str(request).map_err(Error::invalid);
    request.and_then(|request| dispatch(request, file, &control)).unwrap_or_else(|error| {
        tell(&Message::Error { text: error.to_string() });
        Vec::new()
    })
}

fn dispatch(request: Request, file: &[u8], control: &Control) -> Result<Vec<u8>, Error> {
    match request {
        Request::Explore { setup } => explore::survey(&setup, control),
        Request::Tour { setup, seed } => explore::random_tour(&setup.query()?, seed, control),
        Request::Puzzle { setup, seed } => play::puzzle(&setup.query()?, seed, control),
        Request::Play { setup, path, next } => play::assess(&setup, &path, &next, control),
        Request::Moves { setup } => explore::moves(&setup.query()?, control),
        Request::Check { sheet } => sheet.check(file, control),
        Request::Picture { sheet, name } => return sheet.picture(file, &name, control),
    }
    .map(|()| Vec::new())
}
