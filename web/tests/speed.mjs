// The benchmark's table for the page. The exit status is 1 if a target is missed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { idle, site, start } from "./browser.mjs";

const TARGET_SECONDS = 0.5;

/** Runs in the page: the seconds from a new address to the exact count, and to all the rest. */
function timeAnswer(hash) {
  return new Promise((resolve) => {
    const [started, times] = [performance.now(), []];
    new MutationObserver((_, observer) => {
      const seconds = (performance.now() - started) / 1000;
      if (!/^\d/.test(document.getElementById("answer").textContent)) return;
      times[0] ??= seconds;
      if (document.body.hasAttribute("data-busy")) return;
      observer.disconnect();
      resolve([times[0], seconds]);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    location.hash = hash;
  });
}

const { visit, stop } = await start();
console.log("\n## The page\n\n| Work | Found | Target | Result |\n| --- | --- | --- | --- |");
for (const address of ["size=6x8", "size=6x8&use=c3-e4"]) {
  await visit("", async (page) => {
    await page.locator("#answer", { hasText: "9862" }).waitFor();
    await idle(page);
    const times = await page.evaluate(timeAnswer, address);
    const [count, all] = times.map((seconds) => `${seconds.toFixed(2)} s`);
    const isMet = times[0] <= TARGET_SECONDS;
    const cells = [`${count}; with the heat map ${all}`, `${TARGET_SECONDS} s`];
    console.log(`| \`#${address}\` | ${cells.join(" | ")} | ${isMet ? "met" : "**missed**"} |`);
    if (!isMet) process.exitCode = 1;
  });
}
await stop();
const library = readFileSync(join(site, "leaper.wasm"));
const [plain, packed] = [library, gzipSync(library)].map((it) => (it.length / 2 ** 20).toFixed(1));
console.log(`| The library's download | ${plain} MiB, or ${packed} MiB with gzip |  |  |`);
