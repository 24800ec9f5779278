// What the page needs of each tab.

import type { Sheet } from "./messages";
import type { State } from "./state";

/** What the library draws when a picture is saved. */
export interface Drawable {
  name: string;
  sheet: Sheet;
  text: string;
}

export interface View {
  /** Shows a state, and starts the work that it needs. */
  show(state: State): void;
  drawable(): Drawable | undefined;
}

/** Changes the state, and shows it. */
export type Change = (changes: Partial<State>) => void;
