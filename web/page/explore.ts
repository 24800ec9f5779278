// Holes and conditions by click, with the count, the heat map or the proof after each.

import { Board, type CellLook, type Line } from "./board";
import { byId, digits, download, element, onClick, randomSeed, rounded, showPicture } from "./dom";
import type { Message } from "./messages";
import { aside, main } from "./solver";
import { ends, moveName, type State, setupOf } from "./state";
import type { Change, Drawable, View } from "./view";

/** What is known of one problem. */
interface Known {
  key: string;
  moves: string[];
  count?: string;
  estimate?: Extract<Message, { kind: "estimate" }>;
  heat?: Map<string, string>;
  beyond?: Extract<Message, { kind: "beyond" }>;
  certificate?: string;
  argument?: string[];
  hasEnded?: boolean;
}

export function explore(change: Change): View {
  const board = new Board(byId("explore-board", SVGSVGElement), clickCell, cycleMove);
  const [answer, details] = [byId("answer", HTMLElement), byId("details", HTMLElement)];
  const [proof, picksMoves] = [
    byId("proof", HTMLImageElement),
    byId("pick-moves", HTMLInputElement),
  ];
  const hideTour = onClick("hide-tour", () => change({ seed: undefined }));
  const resume = onClick("resume", () => survey(known.key));
  const random = onClick("random-tour", () => change({ seed: randomSeed() }));
  const saveProof = onClick("save-proof", () => download("proof.json", known.certificate ?? ""));
  onClick("clear", () => change({ without: [], use: [], avoid: [] }));
  let state: State;
  let known: Known = { key: "", moves: [] };
  let tour: { key: string; cells?: string[]; isUniform?: boolean } = { key: "" };
  /** The first cell of a move that is being picked. */
  let picked: string | undefined;

  function clickCell(cell: string): void {
    const first = picked;
    picked = undefined;
    if (!picksMoves.checked) {
      toggleHole(cell);
    } else if (first && known.moves.includes(moveName(first, cell))) {
      cycleMove(moveName(first, cell));
    } else {
      if (first !== cell && !state.without.includes(cell)) picked = cell;
      render();
    }
  }

  function toggleHole(cell: string): void {
    const others = state.without.filter((hole) => hole !== cell);
    const without = others.length < state.without.length ? others : [...others, cell];
    const stays = (move: string): boolean => !ends(move).includes(cell);
    known.moves = known.moves.filter(stays);
    change({ without, use: state.use.filter(stays), avoid: state.avoid.filter(stays) });
  }

  /** Free, then required, then forbidden. */
  function cycleMove(move: string): void {
    const use = state.use.filter((other) => other !== move);
    const avoid = state.avoid.filter((other) => other !== move);
    if (state.use.includes(move)) avoid.push(move);
    else if (!state.avoid.includes(move)) use.push(move);
    change({ use, avoid });
  }

  function hear(message: Message): void {
    if (message.kind === "moves") known.moves = message.moves;
    else if (message.kind === "count") known.count = message.count;
    else if (message.kind === "estimate") known.estimate = message;
    else if (message.kind === "beyond") known.beyond = message;
    else if (message.kind === "heat") known.heat = new Map(message.counts);
    else if (message.kind === "verdict") known.argument = message.lines;
    else if (message.kind === "picture") showPicture(proof, message.svg);
    else if (message.kind === "proof")
      [known.count, known.certificate] = ["0", message.certificate];
    render();
  }

  async function survey(key: string): Promise<void> {
    const isSameBoard = key.split("|")[0] === known.key.split("|")[0];
    const own: Known = { key, moves: isSameBoard ? known.moves : [] };
    known = own;
    showPicture(proof);
    const asked = main.ask({ kind: "explore", setup: setupOf(state) }, hear);
    render();
    own.hasEnded = (await asked) !== undefined;
    render();
  }

  function findTour(key: string): void {
    tour = { key };
    if (state.seed === undefined) return;
    void aside.ask({ kind: "tour", setup: setupOf(state), seed: state.seed }, (message) => {
      if (message.kind === "tour" && tour.key === key) {
        tour = { key, cells: message.cells, isUniform: message.uniform };
        render();
      }
    });
  }

  function cellLook(cell: string): CellLook {
    if (state.without.includes(cell)) return { kind: "hole", text: "×", words: "hole" };
    const number = (tour.cells?.indexOf(cell) ?? -1) + 1;
    if (cell === picked) return { kind: "current", text: "", words: "picked" };
    if (picked && known.moves.includes(moveName(picked, cell))) {
      return { kind: "next", text: "", words: `a move from ${picked}` };
    }
    if (number) return { kind: "visited", text: String(number), words: `number ${number}` };
    return { kind: "dot", text: "", words: "" };
  }

  function lines(): Line[] {
    const most = Math.max(1, ...[...(known.heat?.values() ?? [])].map(Number));
    const moves = new Set([...known.moves, ...state.use, ...state.avoid]);
    const all = [...moves].map((move): Line => {
      const count = known.heat?.get(move);
      const title = count === undefined ? move : `${move}: in ${count} tours`;
      if (state.use.includes(move)) return { move, kind: "required", title: `${move}: required` };
      if (state.avoid.includes(move))
        return { move, kind: "forbidden", title: `${move}: forbidden` };
      if (count === undefined || count === "0" || tour.cells) return { move, kind: "free", title };
      return { move, kind: "hot", title, heat: Number(count) / most };
    });
    const cells = tour.cells ?? [];
    const route = cells.slice(state.open ? 1 : 0).map((cell, place): Line => {
      const before = cells.at(state.open ? place : place - 1) ?? cell;
      return { move: `${before}-${cell}`, kind: "route" };
    });
    const depth = (line: Line): number => line.heat ?? (line.kind === "free" ? -1 : 2);
    return [...all.sort((a, b) => depth(a) - depth(b)), ...route];
  }

  function headline(): (Node | string)[] {
    const tours = `${state.open ? "open" : "closed"} tour`;
    if (known.count === "0") return [`There is no ${tours}.`];
    if (known.count) return [digits(known.count), ` ${tours}${known.count === "1" ? "" : "s"}`];
    if (known.estimate) return ["About ", ...rounded(known.estimate.value), ` ${tours}s`];
    return [known.hasEnded === undefined ? "Counting…" : "Not counted."];
  }

  function notes(): HTMLElement[] {
    const { estimate, count, beyond, argument } = known;
    const notes = argument ? [element("p", argument.slice(1).join(" "))] : [];
    if (estimate && !count) {
      const doubt = estimate.rough ? ", or well above that." : ".";
      notes.push(
        element("p", "An estimate, with a standard error of ", ...rounded(estimate.error), doubt),
      );
    }
    if (beyond) {
      const words = `The ${beyond.what} is past this browser's reach. The command is:`;
      notes.push(element("p", words), element("code", beyond.command));
    }
    if (tour.cells) {
      const how = tour.isUniform
        ? "Every tour had the same chance to be shown."
        : "This tour was found by a search, so some tours are likelier than others.";
      notes.push(element("p", how));
    }
    return notes;
  }

  function render(): void {
    board.draw(state.rows, state.columns, cellLook, lines());
    answer.replaceChildren(...headline());
    details.replaceChildren(...notes());
    hideTour.hidden = !tour.cells;
    saveProof.hidden = !known.certificate;
    resume.hidden = known.hasEnded !== false;
    random.disabled = known.count === "0";
  }

  return {
    show(next: State): void {
      [state, picked] = [next, undefined];
      const key = `${state.rows}x${state.columns} ${state.piece}|${JSON.stringify(setupOf(state))}`;
      if (tour.key !== `${key}${state.seed}` || !tour.cells) findTour(`${key}${state.seed}`);
      if (known.key !== key || known.hasEnded === false) void survey(key);
      else render();
    },
    drawable(): Drawable {
      const setup = setupOf(state);
      if (tour.cells) {
        return { name: "tour", sheet: { setup, reading: "tours" }, text: tour.cells.join(" ") };
      }
      if (known.certificate) return { name: "proof", sheet: {}, text: known.certificate };
      if (!known.heat) return { name: "board", sheet: { setup, reading: "board" }, text: "" };
      const text = [...known.heat].map((entry) => `${entry.join(" ")}\n`).join("");
      return { name: "moves", sheet: { setup, reading: "counts" }, text };
    },
  };
}
