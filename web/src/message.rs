//! What the page is told.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Message {
    Progress {
        share: f64,
    },
    Moves {
        moves: Vec<String>,
    },
    Count {
        count: String,
    },
    Estimate {
        value: String,
        error: String,
        rough: bool,
    },
    /// What is past the browser's reach, and the command that does it.
    Beyond {
        what: &'static str,
        command: String,
    },
    Heat {
        counts: Vec<(String, String)>,
    },
    Proof {
        certificate: String,
    },
    Tour {
        cells: Vec<String>,
        uniform: bool,
    },
    Puzzle {
        clues: Vec<(String, u64)>,
    },
    /// The tours that a next move leaves.
    Left {
        cell: String,
        count: String,
        exact: bool,
    },
    Text {
        text: String,
    },
    Verdict {
        verdict: String,
        lines: Vec<String>,
    },
    Picture {
        svg: String,
    },
    Error {
        text: String,
    },
}

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = tellPage)]
    fn tell_page(json: &str);
}

pub(crate) fn tell(message: &Message) {
    tell_page(&serde_json::json!(message).to_string());
}
