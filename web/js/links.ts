// Links in the prose of the form `#FIGURE:MOMENT`. They seek the figure with that id, and light up as it passes them.

export interface Figure extends HTMLElement {
  seek(moment: string): void;
}

const MARK = "data-kubereel-passed";
const STYLES = `:where(a[${MARK}]) { background: #fcd34d24; box-shadow: 0 2px 0 #f5b50a; }`;

function targetOf(link: { hash: string; pathname: string }): { figure: Figure; moment: string } | undefined {
  const [, id = "", moment = ""] = /^#([^:]+):(.+)$/.exec(link.hash) ?? [];
  const figure = document.getElementById(id);
  if (figure?.localName !== "kube-reel" || link.pathname !== location.pathname) return undefined;
  // As a query, since that decodes `+` and leaves a stray `%` alone.
  return { figure: figure as Figure, moment: new URLSearchParams(`m=${moment}`).get("m") ?? "" };
}

function follow(link: { hash: string; pathname: string }): boolean {
  const target = targetOf(link);
  target?.figure.seek(target.moment);
  target?.figure.scrollIntoView({ block: "nearest" });
  return target !== undefined;
}

/** Marks the links to the latest moment that a figure has reached. `locate` gives a moment's position. */
export function markLinks(figure: HTMLElement, position: number, locate: (moment: string) => number | undefined): void {
  if (!figure.id) return;
  const links = [...document.querySelectorAll<HTMLAnchorElement>(`a[href*="#${CSS.escape(figure.id)}:"]`)];
  const places = links.map((link) => locate(targetOf(link)?.moment ?? "") ?? Infinity);
  const latest = Math.max(...places.filter((place) => place <= position));
  links.forEach((link, at) => link.toggleAttribute(MARK, places[at] === latest));
}

export function watchLinks(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets.push(sheet);
  // Captured, so that a generator's router cannot swallow it.
  const onClick = (event: MouseEvent): void => {
    const link = event.composedPath().find((it) => it instanceof HTMLAnchorElement);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !follow(link)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", onClick, true);
  follow(location);
}
