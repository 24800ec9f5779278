// The verdict on a text or a file, and its picture.

import { byId, complain, element, sentence, showPicture } from "./dom";
import type { Bytes, Sheet } from "./messages";
import { main } from "./solver";
import { MAX_TEXT, type State } from "./state";
import type { Change, Drawable, View } from "./view";

const MAX_FILE_BYTES = 32 << 20;
const MAX_LINES = 200;
const TYPING_MILLISECONDS = 300;
const HEADLINES: Record<string, string> = {
  valid: "✓ valid",
  plausible: "? plausible, but not verified",
  invalid: "✗ invalid",
};

/** `remember` changes the state, and leaves what is shown. */
export function check(change: Change, remember: Change): View {
  const [field, chooser] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
  const [size, piece] = [byId("of-size", HTMLInputElement), byId("of-piece", HTMLInputElement)];
  const [kind, picture] = [byId("of-kind", HTMLSelectElement), byId("checked", HTMLImageElement)];
  const [verdict, grounds] = [byId("verdict", HTMLElement), byId("grounds", HTMLElement)];
  const unshared = byId("unshared", HTMLElement);
  let state: State;
  /** A file that is too long for the field. */
  let long: Bytes | undefined;
  let typing: ReturnType<typeof setTimeout> | undefined;

  for (const input of [field, size, piece, kind]) {
    input.addEventListener("input", () => {
      if (input === field) long = undefined;
      clearTimeout(typing);
      typing = setTimeout(() => {
        change({
          text: field.value,
          about: { size: size.value, piece: piece.value, kind: kind.value },
        });
      }, TYPING_MILLISECONDS);
    });
  }
  chooser.onchange = () => open(chooser.files?.[0]);
  // Elsewhere the browser would leave the page for the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      void open(event.dataTransfer.files[0]);
    }
  });

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    long = undefined;
    change({ tab: "check", text: "" });
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error("it is over 32 MiB; use the command");
      long = new Uint8Array(await file.arrayBuffer());
      judge(long);
    } catch (error) {
      complain(`The file cannot be read: ${error instanceof Error ? error.message : error}`);
    }
    chooser.value = "";
  }

  function sheet(): Sheet {
    const { size, piece, kind } = state.about;
    const open = kind ? kind === "open" : undefined;
    return { setup: { size: size.trim() || undefined, piece: piece.trim() || undefined, open } };
  }

  function judge(file: Bytes): void {
    unshared.hidden = file.length <= MAX_TEXT;
    const request = { kind: "check", sheet: sheet() } as const;
    void main.ask(
      request,
      (message) => {
        if (message.kind === "text" && long) {
          [long, field.value] = [undefined, message.text];
          state = { ...state, text: message.text };
          remember({ text: message.text });
        } else if (message.kind === "verdict") {
          const { lines } = message;
          const more =
            lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more lines`] : [];
          const shown = [...lines.slice(0, MAX_LINES), ...more];
          verdict.textContent = HEADLINES[message.verdict] ?? message.verdict;
          grounds.replaceChildren(...shown.map((line) => element("li", sentence(line))));
        } else if (message.kind === "picture") {
          showPicture(picture, message.svg);
        }
      },
      file,
    );
  }

  return {
    show(next: State): void {
      state = next;
      if (field.value !== state.text) [field.value, long] = [state.text, undefined];
      [size.value, piece.value, kind.value] = [
        state.about.size,
        state.about.piece,
        state.about.kind,
      ];
      verdict.textContent = "";
      grounds.replaceChildren();
      showPicture(picture);
      unshared.hidden = true;
      main.cancel();
      if (long || state.text.trim()) judge(long ?? new TextEncoder().encode(state.text));
    },
    drawable(): Drawable | undefined {
      const text = long ? new TextDecoder().decode(long) : state.text;
      return text.trim() ? { name: "picture", sheet: sheet(), text } : undefined;
    },
  };
}
