// Serves the built page from a folder below the root, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const site = join(target, "site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function start() {
  const server = createServer((request, response) => {
    const file = join(site, request.url === "/tours/" ? "index.html" : basename(request.url));
    const isThere = request.url.startsWith("/tours/") && existsSync(file);
    response.writeHead(isThere ? 200 : 404, {
      "content-type": TYPES[extname(file)] ?? "text/plain",
    });
    response.end(isThere ? readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}/tours/`;
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  });

  /** Runs a visit, which fails on any error of the page or request to another host. */
  async function visit(hash, act, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1000, height: 680 },
      ...options,
    });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await context.route("**", (route) => {
      if (route.request().url().startsWith(address)) return route.continue();
      faults.push(route.request().url());
      return route.abort();
    });
    try {
      await page.goto(address + hash);
      await act(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }
  return { visit, stop: () => Promise.all([browser.close(), server.close()]) };
}

export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export function idle(page) {
  return page.locator("body:not([data-busy])").waitFor();
}

export function cell(page, name) {
  return page.locator(`section:not([hidden]) .knob[data-cell="${name}"]`);
}

export async function screenshot(page, name) {
  await idle(page);
  mkdirSync(join(target, "screenshots"), { recursive: true });
  await page.screenshot({ path: join(target, "screenshots", `${name}.png`), fullPage: true });
}
