// The last few games, on this device.

/** How many games are kept that were worked on, and how many more that were only opened. These never push those out. */
const MOST = 5;
// Other pages of the same host share the storage.
const KEY = `sudoku-check ${new URL(".", location.href).pathname}`;

export interface Saved {
  /** Its link, after the `#`. */
  fragment: string;
  label: string;
  time: number;
  isPlayed: boolean;
}

/** The newest is first. Storage may be switched off, or hold anything. */
export function savedGames(): Saved[] {
  try {
    const games: Saved[] = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return games.filter((game) => typeof game.fragment === "string");
  } catch {
    return [];
  }
}

/** Saves a game in place of its earlier state, and says whether that worked. Another tab's games stay. */
export function save(game: Saved, earlier: string | undefined): boolean {
  const before = savedGames();
  const isPlayed = game.isPlayed || before.some((it) => it.fragment === game.fragment && it.isPlayed);
  const games = [
    { ...game, isPlayed },
    ...before.filter((it) => ![game.fragment, earlier].includes(it.fragment)),
  ];
  const isKept = (it: Saved): boolean =>
    games.filter((other) => other.isPlayed === it.isPlayed).indexOf(it) < MOST;
  try {
    localStorage.setItem(KEY, JSON.stringify(games.filter(isKept)));
    return true;
  } catch {
    return false;
  }
}

export function forgetGames(): void {
  localStorage.removeItem(KEY);
}
