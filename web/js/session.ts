// One element's use of an engine: from the moment it is needed until the element leaves the page.

import { sourceOf } from "./inline";
import { type Engine, type Mounted, type Report, hostFor, returnEngine, takeEngine } from "./runtime";
import { isDarkAround, languageAround } from "./surroundings";

export const OPTIONS = ["view", "detail", "theme", "start", "autoplay", "loop"];

export class Session {
  readonly #element: Element;
  readonly #report: Report;
  #engine: Engine | undefined;
  #hasEnded = false;
  /** What the engine was last told, by name. */
  readonly #told = new Map<string, unknown>();
  mounted: Mounted | undefined;

  constructor(element: Element, root: Element, report: Report) {
    this.#element = element;
    this.#report = (news, ...rest) => {
      if (this.#hasEnded) return;
      // An instance that has failed is never called again, nor lent to another element.
      if (news === "crashed") [this.mounted, this.#engine, this.#hasEnded] = [undefined, undefined, true];
      report(news, ...rest);
    };
    this.#start(root).catch((cause: unknown) => {
      this.#report("crashed", 0, 0, cause instanceof Error ? cause.message : String(cause));
    });
  }

  async #start(root: Element): Promise<void> {
    const engine = await takeEngine();
    if (this.#hasEnded) return returnEngine(engine);
    this.#engine = engine;
    this.mounted = engine.mountElement(root, hostFor(this.#report));
    this.update();
  }

  #hasChanged(name: string, value: unknown): boolean {
    const hasChanged = !this.#told.has(name) || this.#told.get(name) !== value;
    this.#told.set(name, value);
    return hasChanged;
  }

  /** Tells the engine what has changed in and around the element. True if that was the scenario. */
  update(): boolean {
    const [element, mounted] = [this.#element, this.mounted];
    if (!mounted) return false;
    for (const name of OPTIONS) {
      const value = element.getAttribute(name) ?? undefined;
      if (this.#hasChanged(name, value)) mounted.configure(name, value);
    }
    const [language, theme] = [languageAround(element), element.getAttribute("theme")];
    const isDark = theme === "dark" || (theme !== "light" && isDarkAround(element));
    if (this.#hasChanged("lang", language)) mounted.speak(language);
    if (this.#hasChanged("dark", isDark)) mounted.paint(isDark);
    const { attribute, value } = sourceOf(element);
    const isNew = this.#hasChanged("source", `${attribute} ${value}`);
    if (isNew) mounted.open(attribute, value);
    return isNew;
  }

  end(): void {
    this.#hasEnded = true;
    this.mounted?.destroy();
    if (this.#engine) returnEngine(this.#engine);
    [this.mounted, this.#engine] = [undefined, undefined];
  }
}
