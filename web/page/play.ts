// Making a tour or solving a puzzle, with hints on request.

import { Board, type CellLook, type Line } from "./board";
import { byId, complain, digits, element, onClick, randomSeed, rounded, sentence } from "./dom";
import { Game } from "./game";
import type { Message, Setup } from "./messages";
import { aside, main } from "./solver";
import { type State, setupOf } from "./state";
import type { Change, Drawable, View } from "./view";

type Left = Extract<Message, { kind: "left" }>;
type Verdict = Extract<Message, { kind: "verdict" }>;

const HINTS = ["exits", "tours"];

export function play(change: Change): View {
  const board = new Board(byId("play-board", SVGSVGElement), choose);
  const [status, table] = [byId("status", HTMLElement), byId("tours-left", HTMLElement)];
  const undo = onClick("undo", () => change({ path: state.path.slice(0, -1) }));
  const restart = onClick("restart", () => change({ path: [] }));
  const dropClues = onClick("drop-clues", () => change({ clues: [], path: [] }));
  const boxes = HINTS.map((hint) => byId(`hint-${hint}`, HTMLInputElement));
  let state: State;
  let graph: { key: string; moves?: string[] } = { key: "" };
  let left = new Map<string, Left>();
  let verdict: Verdict | undefined;

  for (const box of boxes) {
    box.onchange = () => change({ hints: HINTS.filter((_, place) => boxes[place]?.checked) });
  }
  onClick("new-puzzle", () => {
    complain();
    void aside.ask({ kind: "puzzle", setup: setupOf(state), seed: randomSeed() }, (message) => {
      if (message.kind === "puzzle") change({ clues: message.clues, path: [] });
    });
  });
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    const isCommand = event.ctrlKey || event.metaKey;
    const isUndo = isCommand ? event.key === "z" : ["u", "Backspace"].includes(event.key);
    if (isUndo && !isTyping && !(event.target instanceof HTMLSelectElement) && undo.offsetParent) {
      undo.click();
    }
  });

  const game = (): Game | undefined => graph.moves && new Game(state, graph.moves);
  const setup = (): Setup => ({ ...setupOf(state), clues: state.clues });

  /** Moves on to a new cell, or goes back to a visited one. */
  function choose(cell: string): void {
    const [rules, place] = [game(), state.path.indexOf(cell)];
    const refusal = rules?.refusal(state.path, cell);
    if (place >= 0) change({ path: state.path.slice(0, place + 1) });
    else if (refusal) complain(refusal);
    else if (rules) change({ path: [...state.path, cell] });
  }

  function assess(): void {
    const rules = game();
    if (!rules) return;
    const fault = rules.fault();
    if (fault) {
      change({ path: [] });
      complain(`The path in the address is not allowed: ${fault}`);
      return;
    }
    const hasStarted = state.path.length + state.clues.length > 0;
    const next = state.hints.includes("tours") && hasStarted ? rules.next() : [];
    if (next.length > 0 || state.path.length === rules.cells.length) {
      void main.ask({ kind: "play", setup: setup(), path: state.path, next }, (message) => {
        if (message.kind === "left") left.set(message.cell, message);
        if (message.kind === "verdict") verdict = message;
        render();
      });
    }
  }

  function cellLook(cell: string, rules: Game | undefined, next: string[]): CellLook {
    if (state.without.includes(cell)) return { kind: "hole", text: "×", words: "hole" };
    const number = state.path.indexOf(cell) + 1;
    const clue = state.clues.find((clue) => clue[0] === cell)?.[1];
    const given = clue ? " clue" : "";
    if (number) {
      const kind = (number === state.path.length ? "current" : "visited") + given;
      return { kind, text: String(number), words: `number ${number}` };
    }
    const isNext = next.includes(cell) && (state.path.length > 0 || next.length === 1);
    const [kind, words] = isNext ? ["next", "may come next"] : ["", ""];
    if (clue) return { kind: kind + given, text: String(clue), words: `clue ${clue} ${words}` };
    if (!rules || !state.hints.includes("exits") || !next.includes(cell)) {
      return { kind, text: "", words };
    }
    const exits = rules.exits(cell);
    return { kind: `${kind} hinted`, text: String(exits), words: `${words}, ${exits} moves on` };
  }

  function lines(): Line[] {
    const { path, use, avoid, open } = state;
    const closed = verdict?.verdict === "valid" && !open ? [...path, ...path.slice(0, 1)] : path;
    return [
      ...use.map((move) => ({ move, kind: "required" })),
      ...avoid.map((move) => ({ move, kind: "forbidden" })),
      ...closed
        .slice(1)
        .map((cell, place) => ({ move: `${closed[place]}-${cell}`, kind: "route" })),
    ];
  }

  function words(rules: Game | undefined, next: string[]): string {
    const visited = state.path.length;
    if (!rules) return "";
    if (verdict?.verdict === "valid") return state.clues.length ? "Solved!" : "A tour!";
    if (verdict) return `No tour. ${sentence(verdict.lines[0] ?? "")}`;
    if (visited === 0) return "Choose the first cell.";
    const isStuck = next.length === 0 && visited < rules.cells.length;
    return `${visited} of ${rules.cells.length} cells${isStuck ? ", and no way on" : ""}.`;
  }

  function row({ cell, count, exact }: Left): HTMLElement {
    const figure = exact ? [digits(count)] : count ? ["about ", ...rounded(count)] : ["not known"];
    return element("tr", element("th", cell), element("td", ...figure));
  }

  function render(): void {
    const rules = game();
    const next = rules?.next() ?? [];
    board.draw(state.rows, state.columns, (cell) => cellLook(cell, rules, next), lines());
    status.textContent = words(rules, next);
    table.replaceChildren(...[...left.values()].map(row));
    undo.disabled = restart.disabled = state.path.length === 0;
    dropClues.hidden = state.clues.length === 0;
    for (const [place, box] of boxes.entries())
      box.checked = state.hints.includes(HINTS[place] ?? "");
  }

  return {
    show(next: State): void {
      [state, left, verdict] = [next, new Map(), undefined];
      main.cancel();
      const key = JSON.stringify(setup());
      if (graph.key !== key || !graph.moves) {
        const own: typeof graph = { key };
        graph = own;
        const asked = main.ask({ kind: "moves", setup: setup() }, (message) => {
          if (message.kind === "moves") own.moves = message.moves;
          render();
        });
        void asked.then((done) => done && assess());
      }
      render();
      assess();
    },
    drawable(): Drawable {
      const text = state.path.join(" ");
      if (verdict?.verdict === "valid") {
        return { name: "tour", sheet: { setup: setup(), reading: "tours" }, text };
      }
      return state.clues.length > 0 || !text
        ? { name: "sheet", sheet: { setup: setup(), reading: "board" }, text: "" }
        : { name: "path", sheet: { setup: setup(), reading: "path" }, text };
    },
  };
}
