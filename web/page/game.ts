// The rules of play: which cells may come next. Whether a full path is a tour is the checker's to say.

import { cellName, moveName, type State } from "./state";

export class Game {
  readonly cells: string[] = [];
  private readonly moves: Set<string>;

  constructor(
    private readonly state: State,
    moves: string[],
  ) {
    for (let row = 0; row < state.rows; row++) {
      for (let column = 0; column < state.columns; column++) this.cells.push(cellName(row, column));
    }
    this.cells = this.cells.filter((cell) => !state.without.includes(cell));
    this.moves = new Set(moves.filter((move) => !state.avoid.includes(move)));
  }

  clue(cell: string): number | undefined {
    return this.state.clues.find((clue) => clue[0] === cell)?.[1];
  }

  /** Why a cell may not follow a path, if it may not. */
  refusal(path: string[], cell: string): string | undefined {
    const [last, number] = [path.at(-1), path.length + 1];
    const [clue, due] = [this.clue(cell), this.state.clues.find((clue) => clue[1] === number)];
    if (this.state.without.includes(cell)) return `${cell} is a hole`;
    if (path.includes(cell)) return `${cell} is visited twice`;
    if (last && !this.moves.has(moveName(last, cell))) return `${last} to ${cell} is no move`;
    if (clue !== undefined && clue !== number) return `${cell} is number ${clue}, not ${number}`;
    if (due && due[0] !== cell) return `number ${number} is at ${due[0]}`;
    return undefined;
  }

  /** The first thing that is wrong with the path so far. */
  fault(): string | undefined {
    const { path } = this.state;
    return path.map((cell, place) => this.refusal(path.slice(0, place), cell)).find(Boolean);
  }

  next(): string[] {
    return this.cells.filter((cell) => !this.refusal(this.state.path, cell));
  }

  /** Warnsdorff's number: the moves on from a cell, to cells that are not yet visited. */
  exits(cell: string): number {
    const isExit = (other: string): boolean =>
      this.moves.has(moveName(cell, other)) && !this.state.path.includes(other);
    return this.cells.filter(isExit).length;
  }
}
