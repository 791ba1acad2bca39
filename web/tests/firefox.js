// The same `test` as `pageTests` gives, in an installed Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { firefoxPath } from "./browser.js";
import { host, settled, TIMEOUT } from "./support.js";

/** Where there is no Firefox its tests are skipped, but under CI=true they fail. */
export function firefoxTests() {
  const skip =
    !firefoxPath && process.env.CI !== "true" && "no Firefox: install it, or set FIREFOX to its path";
  let browser;
  after(async () => (await browser)?.close());
  return (name, body) =>
    test(`${name}, in Firefox`, { skip }, async (t) => {
      browser ??= launch({ browser: "firefox", executablePath: firefoxPath, timeout: TIMEOUT });
      const context = await (await browser).createBrowserContext();
      const site = await host();
      t.after(() => context.close().finally(site.close));
      const page = await context.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.setDefaultTimeout(TIMEOUT);
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(site.address);
      await settled(page);
      await body(page, site);
      assert.deepEqual(faults, []);
    });
}
