import assert from "node:assert/strict";
import {
  details,
  digits,
  enter,
  headline,
  isPartlyChecked,
  pageTests,
  paste,
  play,
  SOUND,
  visit,
} from "./support.js";

const test = pageTests();
const CUT = "The link is cut short";

test("a link never ends in a dot, and one that is cut anywhere gets no verdict", async (page) => {
  await paste(page, SOUND);
  assert.match(page.url(), /[a-z]$/);
  await enter(page, 1, 1, "8");
  const link = page.url();
  const hash = link.indexOf("#");
  for (const end of [-1, -4, -14, -60, hash + 28, hash + 4, hash + 2]) {
    assert.equal(await visit(page, link.slice(0, end)), CUT, link.slice(0, end));
  }
  await page.reload();
  assert.equal(await headline(page), CUT);
  assert.equal(await paste(page, link), "Exactly one solution");
  assert.equal(await paste(page, `Try ${link.slice(0, -60)} today`), CUT);
});

test("links open inside a sentence, also those of release 2d93e4f", async (page, site) => {
  const game = await play(page);
  const variant = encodeURIComponent(JSON.stringify({ board: SOUND }));
  for (const [link, expected] of [
    [page.url(), game],
    [`${site.address}#puzzle=${SOUND}`, SOUND],
    [`${site.address}#puzzle=${variant}`, SOUND],
    [`${site.address}#puzzle=${SOUND}&entries=89&layer=entries`, game],
    [`${site.address}#puzzle=${SOUND}&givens=89${SOUND.slice(2, -3)}&entries=&layer=givens`, game],
  ]) {
    for (const text of [
      link,
      `Try ${link}.`,
      `This one (${link}), from day 12!`,
      `<${link}>`,
      `On 2026-12-31 at 10:45:12 +0100 you wrote: ${link}`,
    ]) {
      await paste(page, "................");
      await paste(page, text);
      assert.equal(await digits(page), expected, text);
    }
    await visit(page, `${link}.`);
    assert.equal(await digits(page), expected, link);
  }
  for (const rest of [`${SOUND}&givens=89.35`, SOUND.slice(0, -3), variant.slice(0, 50)]) {
    assert.equal(await paste(page, `${site.address}#puzzle=${rest}`), CUT);
  }
});

test("a released link opens with its board, its entries, its symbols and its warning", async (page, site) => {
  const puzzle = '{"board":"142536253614361425415263526341......","box":"3x2"}';
  const fields = { puzzle, entries: `${".".repeat(30)}6`, symbols: "a b c d e f", layer: "entries" };
  const link = `${site.address}#${new URLSearchParams({ ...fields, warnings: "a rule was not read" })}`;
  assert.deepEqual(
    [await visit(page, link), (await digits(page)).slice(24)],
    ["No mistakes so far", "ebfcdaf....."],
  );
  assert.ok(await isPartlyChecked(page));
  assert.match(await details(page), /A rule was not read/);
});

test("entries that are for another grid are left off, with a note", async (page, site) => {
  assert.equal(
    await visit(page, `${site.address}#puzzle=1...............&entries=.9`),
    "More than one solution",
  );
  assert.match(await details(page), /The entries do not fit this board/);
});
