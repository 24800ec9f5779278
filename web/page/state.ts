// All that the page shows follows from this state, and the address holds it.

import type { Clue, Setup } from "./messages";

export const MAX_SIDE = 20;
/** A longer text would make an address that cannot be shared. */
export const MAX_TEXT = 20_000;

const TABS = ["explore", "play", "check"] as const;
export type Tab = (typeof TABS)[number];

export interface State {
  tab: Tab;
  rows: number;
  columns: number;
  piece: string;
  open: boolean;
  without: string[];
  use: string[];
  avoid: string[];
  /** The seed of the random tour that is shown. */
  seed: number | undefined;
  clues: Clue[];
  path: string[];
  hints: string[];
  /** What is checked, and what is said of it. */
  text: string;
  about: { size: string; piece: string; kind: string };
}

export function cellName(row: number, column: number): string {
  return String.fromCharCode(97 + column) + (row + 1);
}

export function cellPlace(name: string): [row: number, column: number] {
  return [Number(name.slice(1)) - 1, name.charCodeAt(0) - 97];
}

export function ends(move: string): [string, string] {
  const [from = "", to = ""] = move.split("-");
  return [from, to];
}

/** As the library spells it: the lower row first, and then the earlier column. */
export function moveName(from: string, to: string): string {
  const [[fromRow, fromColumn], [toRow, toColumn]] = [cellPlace(from), cellPlace(to)];
  return (fromRow - toRow || fromColumn - toColumn) < 0 ? `${from}-${to}` : `${to}-${from}`;
}

export function setupOf(state: State): Setup {
  const { rows, columns, piece, open, without, use, avoid } = state;
  return { size: `${rows}x${columns}`, piece, open, without, use, avoid };
}

/** Throws an error that names the cause. The library judges pieces and moves. */
export function fromAddress(hash: string): State {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const field = (name: string): string => fields.get(name) ?? "";
  const list = (name: string): string[] => [...new Set(field(name).split(","))].filter(Boolean);
  const refuse = (name: string, why: string): never => {
    throw new Error(`In the address, ${name} “${field(name).slice(0, 40)}” ${why}`);
  };
  const sides = /^(\d+)(?:x(\d+))?$/.exec(field("size") || "6x6");
  const [rows, columns] = [Number(sides?.[1]), Number(sides?.[2] ?? sides?.[1])];
  if (![rows, columns].every((side) => side >= 1 && side <= MAX_SIDE)) {
    refuse("size", `is no board from 1x1 to ${MAX_SIDE}x${MAX_SIDE}`);
  }
  const cell = (name: string, text: string): string => {
    const [row, column] = cellPlace(text);
    const isCell = /^[a-z][1-9]\d?$/.test(text) && row < rows && column < columns;
    return isCell ? text : refuse(name, "names a cell that is not on the board");
  };
  const move = (name: string, text: string): string =>
    text.split("-").length === 2
      ? moveName(cell(name, ends(text)[0]), cell(name, ends(text)[1]))
      : refuse(name, "is no list of moves such as a1-b3");
  const clue = (text: string): Clue => {
    const [, name, number] = /^(.*):([1-9]\d{0,2})$/.exec(text) ?? [];
    return name ? [cell("clues", name), Number(number)] : refuse("clues", "is none such as a1:7");
  };
  if (!/^\d{0,9}$/.test(field("seed"))) refuse("seed", "is no small whole number");
  if (!["", "0", "1"].includes(field("open"))) refuse("open", "is neither 0 nor 1");
  const tab = TABS.find((known) => known === (field("tab") || "explore"));
  const state: State = {
    tab: tab ?? refuse("tab", "is none of explore, play and check"),
    rows,
    columns,
    piece: field("piece") || "knight",
    open: field("open") === "1",
    without: list("without").map((text) => cell("without", text)),
    use: list("use").map((text) => move("use", text)),
    avoid: list("avoid").map((text) => move("avoid", text)),
    seed: field("seed") ? Number(field("seed")) : undefined,
    clues: list("clues").map(clue),
    path: field("path")
      .split(",")
      .filter(Boolean)
      .map((text) => cell("path", text)),
    hints: list("hints"),
    text: field("text"),
    about: { size: field("of-size"), piece: field("of-piece"), kind: field("of-kind") },
  };
  if (state.clues.some(([, number]) => number > rows * columns - state.without.length)) {
    refuse("clues", "has a number above that of the cells");
  }
  const known = Object.keys(fieldsOf(state));
  for (const name of fields.keys()) {
    if (!known.includes(name)) refuse(name.slice(0, 40), "is unknown");
  }
  return state;
}

function fieldsOf(state: State): Record<string, string> {
  return {
    tab: state.tab,
    size: `${state.rows}x${state.columns}`,
    piece: state.piece,
    open: state.open ? "1" : "",
    without: state.without.join(),
    use: state.use.join(),
    avoid: state.avoid.join(),
    seed: String(state.seed ?? ""),
    clues: state.clues.map((clue) => clue.join(":")).join(),
    path: state.path.join(),
    hints: state.hints.join(),
    "of-size": state.about.size,
    "of-piece": state.about.piece,
    "of-kind": state.about.kind,
    text: state.text.length <= MAX_TEXT ? state.text : "",
  };
}

export function toAddress(state: State): string {
  const given = Object.entries(fieldsOf(state)).filter(([, value]) => value);
  return `#${new URLSearchParams(given)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}
