/** Children that are strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

const TINTS = 6;

/** The class that colours a source line, and all that is made from it. */
export function tintOf(line: number | undefined): string {
  return line === undefined ? '' : `tint-${line % TINTS}`;
}

/** Buttons that each show one of some panels. */
export function tabs(panels: Readonly<Record<string, HTMLElement>>): { bar: HTMLElement; show(name: string): void } {
  const show = (chosen: string): void => {
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== chosen;
    for (const button of buttons) button.ariaPressed = `${button.textContent === chosen}`;
  };
  const buttons = Object.keys(panels).map((name) => element('button', { onclick: () => show(name) }, name));
  show(Object.keys(panels)[0]);
  return { bar: element('div', { className: 'tabs' }, ...buttons), show };
}
