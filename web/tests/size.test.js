import assert from "node:assert/strict";
import { test } from "node:test";
import { pageSize } from "./support.js";

test("all of the page is at most 1,000 KB with gzip", () =>
  assert.ok(pageSize() <= 1_000_000, `${pageSize()} bytes`));
