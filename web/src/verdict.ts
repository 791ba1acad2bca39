// The verdict above the board, and the evidence beside it.

import { pointAt } from "./board.ts";
import { byId, element, listItems, phrase, sentence, setText, svgOf } from "./dom.ts";
import type { Edit, Finding, Fix, Heading, Puzzle, Verdict, Walk } from "./protocol.ts";
import { uncheckedNames } from "./words.ts";

export interface Actions {
  fix(edits: Edit[]): void;
  walk(walk: Walk): void;
  showStored(): void;
}

/** The kinds of finding that stand out, since they qualify the verdict. */
const NOTES = ["failure", "note", "stored", "omitted"];

/** The steps are about the givens, which may be sound while the headline is about a wrong entry. */
export function drawHeading({ tone, headline, meaning, steps = [] }: Heading): void {
  byId("verdict").dataset.tone = tone;
  setText(byId("headline"), headline);
  setText(byId("meaning"), meaning);
  for (const [at, step] of byId("steps").querySelectorAll("li").entries()) {
    const state = steps[at]?.toString() ?? "unknown";
    step.dataset.state = state;
    step.ariaLabel = `${step.firstChild?.textContent}: ${{ true: "yes", false: "no" }[state] ?? "not known"}`;
  }
}

export function drawRules(puzzle: Puzzle | undefined): void {
  const { warnings = [], rules = [], unchecked = [] } = puzzle ?? {};
  byId("warnings").replaceChildren(...listItems(warnings));
  byId("rules").replaceChildren(...listItems(rules));
  byId("ruling").hidden = !rules.length;
  const item = ({ kind, text }: Puzzle["unchecked"][number]): HTMLElement =>
    element(
      "li",
      {},
      element("b", {}, `${uncheckedNames[kind] ?? kind}: `),
      ...(kind === "words" ? [text] : phrase(text)),
    );
  byId("unchecked-items").replaceChildren(...unchecked.map(item));
  byId("unchecked").hidden = !unchecked.length;
}

export function drawEvidence(
  { marks = [], findings = [], fixes = [], figures = [] }: Partial<Verdict>,
  act: Actions,
): void {
  const finding = ({ kind, text, walk }: Finding): HTMLElement => {
    const words = element("span", {}, ...sentence(text));
    const buttons = [
      ...(walk ? [element("button", { onclick: () => act.walk(walk) }, "Why?")] : []),
      ...(kind === "stored" ? [element("button", { onclick: act.showStored }, "Show it")] : []),
    ];
    if (NOTES.includes(kind)) return element("li", { className: "note" }, words, ...buttons);
    const className = marks.some((mark) => mark.kind === kind) ? `mark ${kind}` : "remark";
    return element("li", {}, element("i", { className }), words, ...buttons);
  };
  const choice = ({ label, edits }: Fix["choices"][number]): HTMLElement => {
    const point = (): void => pointAt(edits.map(({ cell }) => cell));
    const leave = (): void => pointAt([]);
    const events = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
    return element("button", { onclick: () => act.fix(edits), ...events }, label);
  };
  const fix = ({ text, choices }: Fix): HTMLElement[] => [
    element("p", {}, ...sentence(text)),
    element("div", {}, ...choices.map(choice)),
  ];
  const figure = ({ svg, caption }: Verdict["figures"][number]): HTMLElement =>
    element("figure", {}, svgOf(svg), element("figcaption", {}, ...phrase(caption)));
  pointAt([]);
  byId("findings").replaceChildren(...findings.map(finding));
  byId("figures").replaceChildren(...figures.map(figure));
  byId("fixes").replaceChildren(...fixes.flatMap(fix));
  byId("fixing").hidden = !fixes.length;
}
