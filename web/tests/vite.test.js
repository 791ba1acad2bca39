import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { install } from "../../crates/sudoku-check-js/tests/support.js";
import { pageTests } from "./support.js";

const app = install();
writeFileSync(
  join(app, "index.html"),
  '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
);
writeFileSync(
  join(app, "main.js"),
  'import { check } from "sudoku-check"; document.title = check("11..............").status;',
);
await build({ root: app, base: "./", logLevel: "error" });

pageTests()(
  "the packed package works in a Vite app with no configuration",
  async (page) => assert.equal(await page.title(), "conflict"),
  { folder: join(app, "dist") },
);

test("a bundle of the drop-in alone is under 10 KB", async () => {
  const input = join(app, "drop-in.js");
  writeFileSync(
    input,
    'import { isValidSudokuBoard } from "sudoku-check"; window.check = isValidSudokuBoard;',
  );
  const { output } = await build({
    root: app,
    logLevel: "error",
    build: { write: false, rolldownOptions: { input } },
  });
  const code = output.map((chunk) => chunk.code).join("");
  assert.match(code, /Number of rows/);
  assert.ok(code.length < 10_000, `${code.length} bytes`);
});
