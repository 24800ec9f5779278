import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cell, idle, root, screenshot, shows, start } from "./browser.mjs";

const { visit, stop } = await start();
after(stop);

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const TOUR = "a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3".split(" ");
const answers = (page, count) => shows(page, "#answer", new RegExp(`^${count} (closed|open) tour`));

async function clickMove(page, from, to) {
  const [a, b] = [await cell(page, from).boundingBox(), await cell(page, to).boundingBox()];
  const along = (at, size) => 0.81 * a[at] + 0.19 * b[at] + a[size] / 2;
  await page.mouse.click(along("x", "width"), along("y", "height"));
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path());
}

test("the count follows each click, and survives a reload", () =>
  visit("", async (page) => {
    await answers(page, 9862);
    await idle(page);
    assert.equal(await page.textContent('[data-move="b3-c5"] title'), "b3-c5: in 636 tours");
    await clickMove(page, "b3", "c5");
    await answers(page, 636);
    await clickMove(page, "b3", "c5");
    await answers(page, 9862 - 636);
    await page.reload();
    await answers(page, 9862 - 636);
    await page.check("#pick-moves");
    for (const name of ["c5", "b3"]) await cell(page, name).click();
    await answers(page, 9862);
    await page.fill("#columns", "8");
    await page.press("#columns", "Enter");
    await answers(page, 55488142);
  }));

test("a hole leaves no tour, and the proof that is saved is valid", () =>
  visit("", async (page) => {
    await cell(page, "c3").click();
    await shows(page, "#answer", "no closed tour");
    await page.locator("#proof").waitFor();
    assert.ok(
      await page.locator("#proof").evaluate((it) => it.decode().then(() => it.naturalWidth)),
    );
    await screenshot(page, "proof");
    const buffer = await saved(page, "#save-proof");
    await page.click("#to-check");
    await page.setInputFiles("#file", { name: "proof.json", mimeType: "text/plain", buffer });
    await shows(page, "#verdict", "✓ valid");
    await shows(page, "#grounds", "6x6 less c3 has no closed tour");
  }));

test("a random tour is in the address, and pictures are saved in every format", () =>
  visit("#size=6x8&without=d3,e3&use=b2-d1&avoid=f4-g6", async (page) => {
    await screenshot(page, "explore");
    assert.match(String(await saved(page, "#save")), /tours that use each move/);
    await page.click("#random-tour");
    await shows(page, "#details", "same chance");
    const numbers = await page.locator("#explore .knob").allTextContents();
    assert.equal(new Set(numbers).size, 46 + 1);
    await screenshot(page, "tour");
    await page.reload();
    await shows(page, "#details", "same chance");
    assert.deepEqual(await page.locator("#explore .knob").allTextContents(), numbers);
    for (const [format, start] of Object.entries({
      png: "PNG",
      pdf: "%PDF",
      tex: "documentclass",
    })) {
      await page.selectOption("#format", format);
      assert.ok((await saved(page, "#save")).subarray(0, 20).includes(start), format);
    }
  }));

test("past its reach it gives an estimate and the command", () =>
  visit("#size=10x10&without=e5,e6", async (page) => {
    await shows(page, "#details code", /^leaper count 10x10 --without e5,e6$/);
    assert.match(await page.textContent("#answer"), /^About [\d.]+ × 102\d closed tours$/);
    await page.click("#random-tour");
    await shows(page, "#details", "found by a search");
    await screenshot(page, "beyond");
  }));

test("long work shows its progress, and can be cancelled", () =>
  visit("#size=8x8", async (page) => {
    await shows(page, "#answer", "About");
    await page.locator("#progress[value]").waitFor();
    await page.click("#cancel");
    await page.locator("#resume").waitFor();
    await idle(page);
    await page.selectOption("#piece", "wazir");
    await answers(page, 4638576);
  }));

test("a tour is played by keys, with undo, and hints only on request", () =>
  visit("#tab=play&size=5x5&open=1", async (page) => {
    await shows(page, "#status", "first cell");
    await cell(page, "a1").focus();
    for (const key of ["Enter", "ArrowUp", "Space"]) await page.keyboard.press(key);
    await shows(page, "#complaint", "a1 to a2 is no move");
    for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await shows(page, "#status", "2 of 25");
    await page.keyboard.press("u");
    await shows(page, "#status", "1 of 25");
    assert.equal(await cell(page, "b3").textContent(), "");
    assert.equal(await page.textContent("#tours-left"), "");
    await page.check("#hint-exits");
    await page.check("#hint-tours");
    await shows(page, "#tours-left", /^c2152b3152$/);
    assert.equal(await cell(page, "b3").textContent(), "5");
  }));

test("the checker judges a full path", async () => {
  for (const [open, words] of [
    [1, "A tour!"],
    [0, "No tour. The closing step"],
  ]) {
    await visit(`#tab=play&size=3x4&open=${open}&path=${TOUR.slice(0, -1)}`, async (page) => {
      await shows(page, "#status", "11 of 12");
      await cell(page, "d3").click();
      await shows(page, "#status", words);
    });
  }
});

test("a puzzle is solved by touch on a phone, following the hints", () =>
  visit(
    "#tab=play&size=5x6&hints=tours",
    async (page) => {
      await page.tap("#new-puzzle");
      await page.locator("#drop-clues").waitFor();
      for (let number = 1; number <= 30; number++) {
        const winning = page.locator("#tours-left tr", {
          has: page.locator("td", { hasText: /^1$/ }),
        });
        await cell(page, await winning.locator("th").textContent()).tap();
        if (number === 9) await screenshot(page, "phone");
      }
      await shows(page, "#status", "Solved!");
      for (const tab of ["explore", "check", "play"]) {
        await page.tap(`#to-${tab}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      }
    },
    PHONE,
  ));

test("texts and dropped files are checked and drawn", () =>
  visit("#tab=check", async (page) => {
    await page.fill("#text", "1 4 7 10\n12 9 2 5\n3 6 11 8");
    await shows(page, "#verdict", "✓ valid");
    await page.selectOption("#of-kind", "closed");
    await shows(page, "#verdict", "✗ invalid");
    assert.ok(await page.isHidden("#checked"));
    await page.selectOption("#of-kind", "");
    await page.fill("#text", "1 4 7 10\n12 9 2 5\n3 6 11 8\n\n1 4 7 10\n12 9 2 5\n3 6 8 11");
    await shows(page, "#grounds", /step 7/i);
    await page.fill("#text", TOUR.join(" "));
    await shows(page, "#complaint", "size");
    const colouring = readFileSync(join(root, "data/pegg/theorem-6.txt"), "utf8");
    const bytes = [...Buffer.from(`\ufeff${colouring.replaceAll("\n", "\r\n")}`, "utf16le")];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "colouring.txt"));
      return transfer;
    }, bytes);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await page.locator("#checked").waitFor();
    await page.reload();
    await shows(page, "#verdict", "✓ valid");
    assert.equal(await page.inputValue("#text"), colouring);
    await screenshot(page, "check");
    const buffer = Buffer.from([0x89, 0, 1, 2]);
    await page.setInputFiles("#file", { name: "x.png", mimeType: "image/png", buffer });
    await shows(page, "#complaint", "not a text file");
  }));

test("text from an address stays text, and a bad one gets a message", async () => {
  const markup = "<b>bold</b>";
  const graph = {
    vertices: [markup, "b", "c"],
    edges: [
      [markup, "b"],
      ["b", "c"],
    ],
  };
  const certificate = JSON.stringify({
    format: "leaper-certificate",
    version: 1,
    problem: { graph, kind: "closed" },
    tour: [markup, "b", markup],
  });
  for (const [fields, words] of [
    [{ size: markup }, markup],
    [{ size: "999x999" }, "no board"],
    [{ piece: markup }, markup],
    [{ [markup]: 1 }, "is unknown"],
    [{ without: "z9" }, "not on the board"],
    [{ use: "a1-a2" }, "a1-a2"],
    [{ tab: "play", path: "a1,b2" }, "no move"],
    [{ tab: "play", clues: "a1:99" }, "99"],
    [{ tab: "check", text: certificate }, markup],
  ]) {
    await visit(`#${new URLSearchParams(fields)}`, async (page) => {
      await shows(page, "#complaint, #grounds", words);
      assert.equal(await page.locator("b").count(), 0);
    });
  }
});
