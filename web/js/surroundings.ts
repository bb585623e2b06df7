// What the page around an element says about language and darkness, and when that changes.

/** Where sites and their themes keep the reader's choice. */
const SWITCHES = ["data-theme", "data-bs-theme", "data-color-mode", "data-md-color-scheme"];
const DARK_SYSTEM = "(prefers-color-scheme: dark)";

function* outwardsFrom(element: Element): Generator<Element> {
  for (let node: Node | null = element; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof Element) yield node;
  }
}

export function languageAround(element: Element): string {
  return [...outwardsFrom(element)].find((outer) => outer.hasAttribute("lang"))?.getAttribute("lang") ?? "";
}

/** Undefined for a colour that is mostly transparent, or in a notation that is not read here. */
function isDarkColour(colour: string): boolean | undefined {
  const [first = 0, second = 0, third = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (alpha < 0.5) return undefined;
  if (colour.startsWith("rgb")) return 0.299 * first + 0.587 * second + 0.114 * third < 128;
  if (colour.startsWith("okl")) return first < 0.6;
  return colour.startsWith("color(srgb") ? 0.299 * first + 0.587 * second + 0.114 * third < 0.5 : undefined;
}

/** A switch that the site has set; or else the ground behind the element; or else the colour of the text beside it. */
export function isDarkAround(element: Element): boolean {
  const [, ...around] = outwardsFrom(element);
  for (const outer of around) {
    const said = SWITCHES.map((name) => outer.getAttribute(name));
    if (outer.classList.contains("dark") || said.includes("dark") || said.includes("slate")) return true;
    if (said.includes("light")) return false;
  }
  for (const outer of around) {
    const isDark = isDarkColour(getComputedStyle(outer).backgroundColor);
    if (isDark !== undefined) return isDark;
  }
  return isDarkColour(getComputedStyle(around[0] ?? element).color) === false;
}

/** Calls `onChange` when either may have changed, until `signal` aborts. */
export function watchSurroundings(element: Element, onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  const around = [...outwardsFrom(element)];
  for (const outer of around) observer.observe(outer, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia(DARK_SYSTEM).addEventListener("change", onChange, { signal });
  // A site may fade from one theme to the other, or load its style sheet only then.
  const onLateChange = ({ target }: Event): void => {
    if (target instanceof HTMLLinkElement || around.includes(target as Element)) onChange();
  };
  for (const type of ["transitionend", "load"]) document.addEventListener(type, onLateChange, { signal, capture: true });
}
