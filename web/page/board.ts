// A board in SVG, for mouse, touch and keys. Its cells stay while it is redrawn, and so does the focus.

import { shape } from "./dom";
import { cellName, cellPlace, ends } from "./state";

const SIDE = 40;
const MARGIN = 16;
const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface CellLook {
  /** Classes of the style sheet. */
  kind: string;
  text: string;
  /** What a screen reader says after the cell's name. */
  words: string;
}

export interface Line {
  move: string;
  kind: string;
  /** From 0 to 1: darker and wider is more. */
  heat?: number;
  /** A line with a title can be clicked. */
  title?: string;
}

function centre(name: string, rows: number): [number, number] {
  const [row, column] = cellPlace(name);
  return [(column + 0.5) * SIDE, (rows - row - 0.5) * SIDE];
}

export class Board {
  private rows = 0;
  private columns = 0;
  private readonly lines = shape("g", {});
  private readonly cells = new Map<string, [square: SVGElement, knob: SVGElement]>();

  constructor(
    private readonly svg: SVGSVGElement,
    private readonly onCell: (name: string) => void,
    onMove?: (move: string) => void,
  ) {
    svg.addEventListener("click", (event) => {
      const { cell, move } = this.aim(event)?.dataset ?? ({} as DOMStringMap);
      if (move) onMove?.(move);
      if (cell) this.choose(cell);
    });
    // The line that a click would take comes to the top, where it lights up and shows its title.
    svg.addEventListener("pointermove", (event) => {
      const aim = event.buttons === 0 ? this.aim(event) : undefined;
      if (aim?.dataset.move && aim.nextSibling) this.lines.append(aim);
    });
    svg.addEventListener("keydown", (event) => this.press(event));
  }

  draw(rows: number, columns: number, look: (name: string) => CellLook, lines: Line[]): void {
    if (rows !== this.rows || columns !== this.columns) this.lay(rows, columns);
    for (const [name, [square, knob]] of this.cells) {
      const { kind, text, words } = look(name);
      square.dataset.kind = kind;
      knob.dataset.kind = kind;
      knob.setAttribute("aria-label", `${name} ${words}`.trim());
      if (knob.lastChild) knob.lastChild.textContent = text;
    }
    this.lines.replaceChildren(...lines.map((line) => this.line(line)));
  }

  private lay(rows: number, columns: number): void {
    [this.rows, this.columns] = [rows, columns];
    const [width, height] = [columns * SIDE, rows * SIDE];
    this.svg.setAttribute("viewBox", `${-MARGIN} -2 ${width + MARGIN + 2} ${height + MARGIN + 2}`);
    this.cells.clear();
    const labels: SVGElement[] = [];
    for (let row = rows - 1; row >= 0; row--) {
      for (let column = 0; column < columns; column++) {
        const name = cellName(row, column);
        const [x, y] = centre(name, rows);
        const square = shape("rect", {
          x: x - SIDE / 2,
          y: y - SIDE / 2,
          width: SIDE,
          height: SIDE,
        });
        square.classList.add((row + column) % 2 === 0 ? "dark" : "light");
        const place = { transform: `translate(${x} ${y})`, role: "button", class: "knob" };
        const knob = shape("g", place, shape("circle", { r: 11 }), shape("text", {}));
        knob.tabIndex = name === "a1" ? 0 : -1;
        for (const part of [square, knob]) part.dataset.cell = name;
        this.cells.set(name, [square, knob]);
        const label = (text: string, x: number, y: number): number =>
          labels.push(shape("text", { x, y, class: "label", "aria-hidden": "true" }, text));
        if (column === 0) label(String(row + 1), -MARGIN / 2, y);
        if (row === 0) label(name.charAt(0), x, height + MARGIN / 2);
      }
    }
    const parts = [...this.cells.values()];
    const frame = shape("rect", { width, height, class: "frame" });
    const [squares, knobs] = [parts.map((part) => part[0]), parts.map((part) => part[1])];
    this.svg.replaceChildren(...squares, frame, ...labels, this.lines, ...knobs);
  }

  private line({ move, kind, heat, title }: Line): SVGElement {
    const [from, to] = ends(move);
    const [[x1, y1], [x2, y2]] = [centre(from, this.rows), centre(to, this.rows)];
    const stroke = shape("line", { x1, y1, x2, y2 });
    const group = shape("g", { class: `move ${kind}` }, stroke);
    if (heat !== undefined) group.style.setProperty("--heat", String(heat));
    if (title !== undefined) {
      group.dataset.move = move;
      group.append(shape("line", { x1, y1, x2, y2, class: "reach" }), shape("title", {}, title));
    }
    return group;
  }

  /** The cell under the pointer, or the nearest of the moves that overlap there. */
  private aim({ target, clientX, clientY }: MouseEvent): SVGElement | undefined {
    const hit = target instanceof Element ? target.closest("[data-cell], [data-move]") : null;
    if (!(hit instanceof SVGElement)) return undefined;
    if (!hit.dataset.move) return hit;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM()?.inverse(),
    );
    const distance = (group: SVGElement): number => {
      const [from, to] = ends(group.dataset.move ?? "");
      const [[x1, y1], [x2, y2]] = [centre(from, this.rows), centre(to, this.rows)];
      return Math.abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / Math.hypot(x2 - x1, y2 - y1);
    };
    const under = document.elementsFromPoint(clientX, clientY);
    const groups = under.flatMap((part) => part.closest<SVGElement>("[data-move]") ?? []);
    return groups.reduce((best, group) => (distance(group) < distance(best) ? group : best), hit);
  }

  private choose(name: string): void {
    this.focus(name);
    this.onCell(name);
  }

  private focus(name: string): void {
    const knob = this.cells.get(name)?.[1];
    if (!knob) return;
    for (const [, other] of this.cells.values()) other.tabIndex = other === knob ? 0 : -1;
    knob.focus({ preventScroll: true });
  }

  private press(event: KeyboardEvent): void {
    const name = event.target instanceof SVGElement ? event.target.dataset.cell : undefined;
    const step = ARROWS[event.key];
    if (!name || event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const [row, column] = cellPlace(name);
    if (step) this.focus(cellName(row + step[0], column + step[1]));
    else this.choose(name);
  }
}
