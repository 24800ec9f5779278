// One question at a time to a worker. A new question ends the last by ending its worker.

import { byId, complain } from "./dom";
import type { Bytes, FromWorker, Message, Request, ToWorker } from "./messages";

/** A worker cannot give memory back, so one that has worked for longer is replaced. */
const LONG_MILLISECONDS = 2000;

const compiled = fetch("leaper.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

const solvers: Solver[] = [];

export class Solver {
  private worker: Worker | undefined;
  /** Ends the question that is open. */
  private settle: ((file: Bytes | undefined) => void) | undefined;

  constructor() {
    solvers.push(this);
  }

  get isBusy(): boolean {
    return this.settle !== undefined;
  }

  /** Gives any file that was asked for; or nothing, if the work was cancelled or failed. */
  ask(
    request: Request,
    hear: (message: Message) => void,
    file: Bytes = new Uint8Array(),
  ): Promise<Bytes | undefined> {
    this.cancel();
    this.worker ??= new Worker("worker.js", { type: "module" });
    const [worker, started] = [this.worker, performance.now()];
    let hasFailed = false;
    const fail = (text: string): void => {
      complain(text);
      this.cancel();
    };
    worker.onerror = () => fail("The page's worker cannot be started.");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "broken") {
        fail(data.text);
      } else if (data.kind === "done") {
        if (performance.now() - started > LONG_MILLISECONDS) this.dismiss();
        this.finish(hasFailed ? undefined : data.file);
      } else if (data.kind === "progress") {
        progress.value = data.share;
      } else if (data.kind === "error") {
        hasFailed = true;
        complain(data.text);
      } else {
        progress.removeAttribute("value");
        hear(data);
      }
    };
    compiled.then(
      (module) => worker.postMessage({ module, request, file } satisfies ToWorker),
      (error: unknown) => fail(`The library cannot be loaded (${error}).`),
    );
    return new Promise((resolve) => {
      this.settle = resolve;
      progress.removeAttribute("value");
      showActivity();
    });
  }

  cancel(): void {
    if (this.isBusy) {
      this.dismiss();
      this.finish(undefined);
    }
  }

  private dismiss(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private finish(file: Bytes | undefined): void {
    this.settle?.(file);
    this.settle = undefined;
    showActivity();
  }
}

const progress = byId("progress", HTMLProgressElement);

function showActivity(): void {
  document.body.toggleAttribute(
    "data-busy",
    solvers.some((solver) => solver.isBusy),
  );
}

export function cancelAll(): void {
  for (const solver of solvers) solver.cancel();
}

/** For what the view shows. */
export const main = new Solver();
/** For what a button asks meanwhile. */
export const aside = new Solver();
