import { LINK } from "../../crates/sudoku-check-js/tests/support.js";
import {
  assertAccessible,
  chooseFile,
  click,
  PHONE,
  pageTests,
  paste,
  SOUND,
  settled,
  summary,
} from "./support.js";

const test = pageTests();

// Colours and layout are independent, so two of the four pairs cover them.
for (const [name, options] of [
  ["wide and light", { colorScheme: "light" }],
  ["narrow and dark", { colorScheme: "dark", ...PHONE }],
]) {
  test(
    `every state passes axe-core and fits the screen, ${name}`,
    async (page) => {
      for (const name of [
        "A clash",
        "Too few clues",
        "A variant",
        "A typo",
        "Why?",
        "Half solved",
        "New grid",
        "4×4",
      ]) {
        await click(page, name);
        await assertAccessible(page, name);
      }
      for (const text of ["no board", LINK]) {
        await paste(page, text);
        await assertAccessible(page, text);
      }
      await chooseFile(page, "a-long-name-".repeat(9), `${SOUND}\n`.repeat(9) + SOUND.slice(1));
      await page.locator("#file-duplicates").selectOption("exact");
      await summary(page);
      await assertAccessible(page, "a file");
      await page.locator("#file-rows button").first().click();
      await settled(page);
      await assertAccessible(page, "a duplicate");
    },
    options,
  );
}
