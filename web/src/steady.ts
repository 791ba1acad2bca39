// Controls come and go as results arrive. These two rules keep that from costing a finger or a keyboard its place.

import { byId } from "./dom.ts";

/** The most milliseconds and pixels between the two halves of a double tap. */
const DOUBLE_TAP = { time: 500, distance: 24 };

/** If a control has gone from under the finger, the second half of a double tap is not for whatever came there. */
export function guardDoubleTaps(): void {
  let last: { control: Element; event: MouseEvent } | undefined;
  const isSecondHalf = (event: MouseEvent): boolean => {
    if (!last || !event.detail) return false;
    const { clientX: x, clientY: y, timeStamp } = last.event;
    const isClose = Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP.distance;
    const isSoon = event.timeStamp - timeStamp < DOUBLE_TAP.time;
    return isClose && isSoon && !last.control.contains(document.elementFromPoint(x, y));
  };
  const guard = (event: MouseEvent): void => {
    if (isSecondHalf(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click" && event.detail) {
      const control = (event.target as Element).closest("button, label, summary");
      last = control ? { control, event } : undefined;
    }
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
  // With other input in between, two taps are no double tap.
  for (const type of ["keydown", "paste", "drop", "change"]) {
    addEventListener(type, ({ target }) => {
      if (!(target instanceof Node && last?.control.contains(target))) last = undefined;
    });
  }
}

/** Draws. If that takes away the control with the focus, the first of these that can take it does. */
export function keepingFocus(heirs: string[], draw: () => void): void {
  const before = document.activeElement as HTMLElement;
  draw();
  if (before === document.body || (isUsable(before) && before === document.activeElement)) return;
  if (document.activeElement !== document.body && isUsable(document.activeElement as HTMLElement)) return;
  heirs.map(byId).find(isUsable)?.focus({ preventScroll: true });
}

function isUsable(control: HTMLElement): boolean {
  return control.isConnected && !control.closest("[hidden], [inert], :disabled, details:not([open]) > div");
}
