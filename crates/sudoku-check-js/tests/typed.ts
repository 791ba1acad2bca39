// Only type-checked, in a project that has installed the package.

import {
  canonical,
  check,
  checkMany,
  countSolutions,
  type Rule,
  read,
  type Status,
  score,
} from "sudoku-check";

export const status: Status = check([[1, null]], { require: "unique" }).status;
export const right: number[] = Array.from(read(new Uint8Array())).map(
  (record) => score(record, [{ role: "assistant", content: "" }], { key: record.answer }).right,
);
check({ initial_board: "", rules: "In prose." }, { allowUnchecked: true }).unchecked?.[0]?.kind;
check(check(""));

interface Row {
  id: number;
  puzzle: string;
}
declare const rows: Row[];
declare const fromUser: string;
declare const stored: Rule[];
checkMany(rows, { rules: fromUser });
checkMany(["", [1, 2], { board: "" }], { rules: stored });

const cage = { rule: "killer", cells: ["r1c1", "r1c2"], value: 3 };
const either = {
  rule: "any-of",
  rules: [{ rule: "table", cells: ["r1c1"], tuples: [[1]] }, "diagonal"],
} as const;
const grid = [
  [1, 2],
  ["3", null],
] as const;
const options = { require: "unique", rules: ["diagonal", either] } as const;
check(grid, options);
check({ board: grid, rules: [cage, either, "anti-king", { rule: "thermo", cells: ["r1c1", "r1c2"] }] });
countSolutions("", { limit: 2, rules: "diagonal,anti-knight, windoku" });
canonical("", { rules: [cage] });

// @ts-expect-error
check("", { require: "uniq" });
// @ts-expect-error
check("", { requires: "unique" });
// @ts-expect-error
check(7);
// @ts-expect-error
check("", { rules: "diagonal,anti-knigt" });
// @ts-expect-error
checkMany([], { rules: ["diagonal", "anti-knigt"] });
// @ts-expect-error
read("", { rules: [{ rule: "kiler", cells: ["r1c1"] }] });
// @ts-expect-error
check({ board: "", rules: [{ rule: "any-of", rules: [{ rule: "kiler" }] }] });
// @ts-expect-error
checkMany([{ board: "", rules: ["diagonl"] }]);
