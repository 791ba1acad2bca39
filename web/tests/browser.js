// Finds the installed browsers.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const find = (names, app) =>
  [...names.flatMap((name) => folders.map((at) => join(at, name))), `/Applications/${app}`].find(existsSync);

export const executablePath =
  process.env.CHROMIUM ||
  find(["chromium", "chromium-browser", "google-chrome"], "Google Chrome.app/Contents/MacOS/Google Chrome");

export const firefoxPath =
  process.env.FIREFOX || find(["firefox-esr", "firefox"], "Firefox.app/Contents/MacOS/firefox");
