// What passes between the page and the library. The folder src has the same types in Rust.

export type Clue = [cell: string, number: number];

/** A problem. A move is two cells with a dash between. What is left out is left for a file to say. */
export interface Setup {
  size?: string;
  piece?: string;
  open?: boolean;
  without?: string[];
  use?: string[];
  avoid?: string[];
  clues?: Clue[];
}

/** How a text is read and drawn. */
export interface Sheet {
  setup?: Setup;
  reading?: "board" | "counts" | "path" | "tours";
  blackAndWhite?: boolean;
}

export type Request =
  | { kind: "explore" | "moves"; setup: Setup }
  | { kind: "tour" | "puzzle"; setup: Setup; seed: number }
  | { kind: "play"; setup: Setup; path: string[]; next: string[] }
  | { kind: "check"; sheet: Sheet }
  | { kind: "picture"; sheet: Sheet; name: string };

export type Message =
  | { kind: "progress"; share: number }
  | { kind: "moves"; moves: string[] }
  | { kind: "count"; count: string }
  | { kind: "estimate"; value: string; error: string; rough: boolean }
  | { kind: "beyond"; what: string; command: string }
  | { kind: "heat"; counts: [move: string, count: string][] }
  | { kind: "proof"; certificate: string }
  | { kind: "tour"; cells: string[]; uniform: boolean }
  | { kind: "puzzle"; clues: Clue[] }
  | { kind: "left"; cell: string; count: string; exact: boolean }
  | { kind: "text"; text: string }
  | { kind: "verdict"; verdict: string; lines: string[] }
  | { kind: "picture"; svg: string }
  | { kind: "error"; text: string };

export type Bytes = Uint8Array<ArrayBuffer>;

export interface ToWorker {
  module: WebAssembly.Module;
  request: Request;
  file: Bytes;
}

export type FromWorker = Message | { kind: "done"; file: Bytes } | { kind: "broken"; text: string };
