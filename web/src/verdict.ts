// The verdict above the board, and the evidence beside it.

import { pointAt } from "./board.ts";
import { byId, element, listItems, sentence, setText } from "./dom.ts";
import type { Edit, Finding, Fix, Puzzle, Verdict } from "./protocol.ts";
import { headings, PARTLY_CHECKED } from "./words.ts";

/** The steps are about the givens, which may be sound while the headline is about a wrong entry. */
export function drawHeading(name: string, status = name, hasWarnings = false): void {
  const { tone = "none", headline = name, meaning = "" } = headings[name] ?? {};
  Object.assign(byId("verdict").dataset, { tone: hasWarnings && tone === "good" ? "doubt" : tone, name });
  setText(byId("headline"), headline);
  setText(byId("meaning"), hasWarnings ? PARTLY_CHECKED : meaning);
  const steps = headings[status]?.steps ?? [];
  for (const [at, step] of byId("steps").querySelectorAll("li").entries()) {
    const state = (steps[at] ?? (steps.includes(false) ? false : undefined))?.toString() ?? "unknown";
    step.dataset.state = state;
    step.ariaLabel = `${step.firstChild?.textContent}: ${{ true: "yes", false: "no" }[state] ?? "not known"}`;
  }
}

export function drawRules(puzzle: Puzzle | undefined): void {
  byId("warnings").replaceChildren(...listItems(puzzle?.warnings ?? []));
  byId("rules").replaceChildren(...listItems(puzzle?.rules ?? []));
  byId("ruling").hidden = !puzzle?.rules.length;
}

export function drawEvidence(
  findings: Finding[],
  verdict: Verdict | undefined,
  apply: (edits: Edit[]) => void,
): void {
  const { marks = [], fixes = [] } = verdict ?? {};
  const finding = ({ kind, text }: Finding): HTMLElement => {
    const className = marks.some((mark) => mark.kind === kind) ? `mark ${kind}` : "remark";
    return element("li", {}, element("span", { className }), sentence(text));
  };
  const choice = ({ label, edits }: Fix["choices"][number]): HTMLElement => {
    const point = (): void => pointAt(edits.map(({ cell }) => cell));
    const leave = (): void => pointAt([]);
    const events = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
    return element("button", { onclick: () => apply(edits), ...events }, label);
  };
  const fix = ({ text, choices }: Fix): HTMLElement[] => [
    element("p", {}, sentence(text)),
    element("div", {}, ...choices.map(choice)),
  ];
  pointAt([]);
  byId("findings").replaceChildren(...findings.map(finding));
  byId("fixes").replaceChildren(...fixes.flatMap(fix));
  byId("fixing").hidden = !fixes.length;
}
