import type { Sheet } from "./protocol.ts";

const sound = "...35.7....2...9...7..962.84...83......9.5......76...99.564..1...7...5....1.37...";

const cells = (names: string): string[] => names.split(" ");
const variant = {
  board: "...3.............................................6...9...64..1...7...5......3....",
  rules: [
    { rule: "killer", cells: cells("r1c1 r1c2 r2c1"), value: 22 },
    { rule: "killer", cells: cells("r1c8 r1c9 r2c9"), value: 10 },
    { rule: "killer", cells: cells("r4c5 r5c4 r5c5 r5c6 r6c5"), value: 29 },
    { rule: "killer", cells: cells("r8c1 r9c1 r9c2"), value: 17 },
    { rule: "killer", cells: cells("r8c9 r9c8 r9c9"), value: 17 },
    { rule: "thermometer", cells: cells("r4c2 r5c2 r6c2 r6c3") },
    { rule: "thermometer", cells: cells("r6c7 r5c8 r5c9 r4c9 r4c8") },
    { rule: "arrow", cells: ["r2c4"], groups: [cells("r1c5 r1c6 r2c6")] },
    { rule: "arrow", cells: ["r7c6"], groups: [cells("r8c5 r8c4 r9c4")] },
  ],
};

/** The page opens with the first. */
export const examples: Record<string, Sheet> = {
  "A typo": { puzzle: "...15.7....2...9...7..962.84...83......9.5......76...99.564..1...7...5....1.37..." },
  "A clash": { puzzle: "...35.7....2...9...7..962.84...83......9.5..3...76...99.564..1.3.7...5....1.37..3" },
  "Too few clues": {
    puzzle: "...35.7....2.......7..962.84...83......9.5......76...99.564..1...7...5....1.37...",
  },
  "Half solved": {
    puzzle: sound,
    entries: "894..2.6156.871.341.34...5..192.......6.1......8..4....2...83.7...129",
  },
  "A variant": { puzzle: JSON.stringify(variant) },
  "A sound one": { puzzle: sound },
};

export const emptyGrids: Record<string, string> = {
  ...Object.fromEntries([9, 4, 6, 12, 16].map((side) => [`${side}×${side}`, ".".repeat(side ** 2)])),
  Samurai: JSON.stringify({ board: ".".repeat(21 ** 2), rules: ["samurai"] }),
};
