// Runs the library, away from the page's thread.

import init, { answer } from "../bindings/leaper_web.js";
import type { Bytes, FromWorker, ToWorker } from "./messages";

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, { tellPage: (json: string) => send(JSON.parse(json)) });

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    await init({ module_or_path: data.module });
    send({ kind: "done", file: answer(JSON.stringify(data.request), data.file) as Bytes });
  } catch (error) {
    send({ kind: "broken", text: `The work failed, perhaps for want of memory (${error}).` });
  }
});
