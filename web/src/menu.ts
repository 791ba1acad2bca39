// A choice from a short list. Unlike in a `<select>`, an arrow key chooses nothing.

import { byId, element } from "./dom.ts";

export interface Choice {
  label: string;
  detail?: string;
  choose(): void;
}

export function offer(title: string, choices: Choice[]): void {
  const menu = byId<HTMLDialogElement>("menu");
  const button = ({ label, detail = "", choose }: Choice): HTMLElement => {
    const onclick = (): void => {
      menu.close();
      choose();
    };
    return element("li", {}, element("button", { onclick }, label, element("small", {}, detail)));
  };
  byId("menu-title").textContent = title;
  byId("menu-choices").replaceChildren(...choices.map(button));
  byId("menu-close").onclick = () => menu.close();
  menu.showModal();
  byId("menu-choices").querySelector("button")?.focus();
}

/** Up and Down move among the buttons of a list. */
export function moveByArrows(list: HTMLElement): void {
  list.onkeydown = (event) => {
    const stride = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!stride) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + stride]?.focus();
  };
}
