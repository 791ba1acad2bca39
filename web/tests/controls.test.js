// Fingers and keyboards.

import assert from "node:assert/strict";
import {
  cell,
  chooseFile,
  click,
  digits,
  enter,
  focused,
  headline,
  makeEndless,
  PHONE,
  pageTests,
  paste,
  place,
  SOUND,
  settled,
  startPaste,
  summary,
} from "./support.js";

const test = pageTests();

/** Two taps on one spot, with the page's reaction in between. Their times are set, so a slow machine changes nothing. */
async function doubleTap(page, selector) {
  await page.locator(selector).first().scrollIntoViewIfNeeded();
  const { x, y, width, height } = await place(page, selector);
  const [browser, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
  for (const timestamp of [start, start + 0.2]) {
    const tap = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1, timestamp };
    for (const type of ["mousePressed", "mouseReleased"])
      await browser.send("Input.dispatchMouseEvent", { type, ...tap });
    await settled(page);
  }
}

test(
  "the second half of a double tap works no other control",
  async (page) => {
    await doubleTap(page, "#fixes button");
    assert.deepEqual([await headline(page), await digits(page)], ["Exactly one solution", SOUND]);
    assert.equal(await page.locator("#options :checked:enabled").count(), 0);
    // The examples lie under the menu.
    await click(page, "New grid");
    await page
      .locator("#examples button")
      .last()
      .evaluate((button) => {
        Object.assign(button.style, { position: "fixed", inset: 0, zIndex: 9 });
      });
    await doubleTap(page, "#menu li button");
    assert.equal(await digits(page), ".".repeat(81));
    await makeEndless(page, "endless");
    await startPaste(page, "endless");
    await doubleTap(page, "#cancel");
    assert.equal(await headline(page), "Cancelled");
  },
  { ...PHONE, serviceWorkers: "block" },
);

for (const [width, height] of [
  [375, 553],
  [553, 375],
  [667, 331],
]) {
  test(
    `a phone of ${width}x${height} shows the verdict, the board and the keypad at once, and they stay put`,
    async (page) => {
      const parts = () => Promise.all(["#verdict", "#board", "#keypad"].map((part) => place(page, part)));
      await paste(page, SOUND);
      await click(page, "My entries");
      await page.evaluate(() =>
        scrollBy(0, document.getElementById("workspace").getBoundingClientRect().top),
      );
      const before = await parts();
      for (const { top, bottom, left, right } of before) {
        assert.ok(top > -1 && bottom <= height && left >= 0 && right <= width, JSON.stringify(before));
      }
      assert.ok(before[1].width >= 230);
      assert.equal(await enter(page, 1, 2, "4"), "There is a mistake");
      assert.deepEqual(await parts(), before);
    },
    { ...PHONE, viewport: { width, height } },
  );
}

test(
  "every control but a cell is at least 44 pixels each way",
  async (page) => {
    const small = () =>
      page.$$eval("button, label, select, summary, textarea", (controls) =>
        controls
          .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
          .map((it) => it.outerHTML),
      );
    for (const name of ["A typo", "Why?", "A variant", "New grid", "12×12"]) {
      await page.getByRole("button", { name }).click();
      await page.locator("#keypad button").first().waitFor({ state: "attached" });
      assert.deepEqual(await small(), [], name);
    }
    await chooseFile(page, "bank.txt", `${SOUND}\n3${SOUND.slice(1)}`);
    await summary(page);
    assert.deepEqual(await small(), []);
  },
  { ...PHONE, viewport: { width: 375, height: 553 } },
);

test(
  "Escape cancels, and the focus outlasts the control that had it",
  async (page) => {
    await makeEndless(page, "endless");
    await cell(page, 1, 1).focus();
    await paste(page, "1...............");
    assert.equal(await focused(page), "TD");
    await paste(page, "no board");
    assert.equal(await focused(page), "evidence-title");
    await startPaste(page, "endless");
    await page.keyboard.press("Escape");
    assert.equal(await headline(page), "Cancelled");
    await page.locator("#resume").press("Enter");
    await page.locator("#cancel:focus").press("Enter");
    assert.deepEqual([await headline(page), await focused(page)], ["Cancelled", "resume"]);

    await chooseFile(page, "endless", SOUND);
    await page.locator("#file-cancel").press("Escape");
    assert.deepEqual([await summary(page), await focused(page)], ["Not checked", "file-again"]);
  },
  { serviceWorkers: "block" },
);

test("Ctrl+Z works in the text box, and an arrow key on New grid replaces nothing", async (page) => {
  const before = await digits(page);
  await page.locator("#text").focus();
  await paste(page, SOUND);
  for (const key of ["End", "Backspace", "Backspace", "Control+z"]) await page.keyboard.press(key);
  assert.deepEqual(
    [await headline(page), await page.locator("#text").inputValue()],
    ["Exactly one solution", SOUND],
  );
  await page.keyboard.press("Control+z");
  await page.locator("#empty").focus();
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  assert.deepEqual(
    [await headline(page), await digits(page), await focused(page)],
    ["No solution", before, "empty"],
  );
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await digits(page), ".".repeat(16));
});
