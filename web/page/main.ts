// Holds the state, keeps the address in step with it, and runs the controls that the tabs share.

import { check } from "./check";
import { byId, complain, download, onClick } from "./dom";
import { explore } from "./explore";
import { play } from "./play";
import { aside, cancelAll } from "./solver";
import { fromAddress, MAX_SIDE, type State, setupOf, type Tab, toAddress } from "./state";
import type { View } from "./view";

const [rows, columns] = [byId("rows", HTMLInputElement), byId("columns", HTMLInputElement)];
const [piece, leap] = [byId("piece", HTMLSelectElement), byId("leap", HTMLInputElement)];
const kind = byId("kind", HTMLSelectElement);
const views: Record<Tab, View> = {
  explore: explore(change),
  play: play(change),
  check: check(change, remember),
};
let state = fromAddress("");

function remember(changes: Partial<State>): void {
  state = { ...state, ...changes };
  history.replaceState(null, "", toAddress(state));
}

/** A tour, a game and a puzzle belong to one problem, and go with it. */
function change(changes: Partial<State>): void {
  const [before, after] = [state, { ...state, ...changes }].map((it) =>
    JSON.stringify(setupOf(it)),
  );
  if (before !== after || (changes.tab ?? state.tab) !== state.tab) cancelAll();
  remember(before === after ? changes : { ...changes, seed: undefined, clues: [], path: [] });
  show();
}

function show(): void {
  complain();
  document.body.dataset.tab = state.tab;
  for (const tab of Object.keys(views)) {
    byId(tab, HTMLElement).hidden = tab !== state.tab;
    byId(`to-${tab}`, HTMLButtonElement).setAttribute("aria-current", String(tab === state.tab));
  }
  const isNamed = [...piece.options].some((option) => option.value === state.piece);
  [rows.value, columns.value] = [String(state.rows), String(state.columns)];
  [piece.value, leap.value] = [isNamed ? state.piece : "", isNamed ? "" : state.piece];
  byId("other-piece", HTMLElement).hidden = isNamed;
  kind.value = state.open ? "open" : "closed";
  views[state.tab].show(state);
}

function readAddress(): void {
  cancelAll();
  try {
    state = fromAddress(location.hash);
    show();
  } catch (error) {
    state = fromAddress("");
    show();
    complain(`${error instanceof Error ? error.message : error}. This is the usual board instead`);
  }
}

async function savePicture(): Promise<void> {
  const drawable = views[state.tab].drawable();
  complain(drawable ? "" : "There is no picture to save");
  if (!drawable) return;
  const name = `${drawable.name}.${byId("format", HTMLSelectElement).value}`;
  const blackAndWhite = byId("black-and-white", HTMLInputElement).checked;
  const request = { kind: "picture", sheet: { ...drawable.sheet, blackAndWhite }, name } as const;
  const file = await aside.ask(request, () => {}, new TextEncoder().encode(drawable.text));
  if (file) download(name, file);
}

for (const side of [rows, columns]) {
  side.max = String(MAX_SIDE);
  side.onchange = () => {
    if (!rows.validity.valid || !columns.validity.valid) {
      complain(`A side is a whole number from 1 to ${MAX_SIDE}`);
      return;
    }
    const size = { rows: rows.valueAsNumber, columns: columns.valueAsNumber };
    change({ ...size, without: [], use: [], avoid: [] });
  };
}
piece.onchange = () => change({ piece: piece.value || "0,3+1,2", use: [], avoid: [] });
leap.onchange = () => change({ piece: leap.value.trim() || "knight", use: [], avoid: [] });
kind.onchange = () => change({ open: kind.value === "open" });
for (const tab of Object.keys(views) as Tab[]) onClick(`to-${tab}`, () => change({ tab }));
onClick("cancel", cancelAll);
onClick("save", savePicture);
addEventListener("hashchange", readAddress);
readAddress();
