export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function inputById(id: string): HTMLInputElement {
  return byId(id);
}

/** Strings among the children become text, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the same text alone, so that a screen reader does not say it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus on a button that has just been used up. */
export function setEnabled(id: string, enabled: boolean): void {
  byId(id).ariaDisabled = String(!enabled);
}

/** One of the engine's phrases, which start in lower case and have code in backticks. A name such as r1c1 stays so. */
export function phrase(text: string): (Node | string)[] {
  const parts = text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()).split(/`([^`]+)`/);
  return parts.map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

export function sentence(text: string): (Node | string)[] {
  return phrase(text.replace(/[^.?:]$/, "$&."));
}

export function listItems(texts: string[]): HTMLLIElement[] {
  return texts.map((text) => element("li", {}, ...sentence(text)));
}

/** The engine escapes every text in its drawings. */
export function svgOf(drawing: string): SVGSVGElement {
  return new DOMParser().parseFromString(drawing, "text/html").querySelector("svg") as SVGSVGElement;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

let toastTimer = 0;

export function toast(text: string): void {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), 4000);
}
