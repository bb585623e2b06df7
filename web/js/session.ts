// One element's use of an instance: from the moment it is needed until it is outgrown, or the element leaves the page.

import { type Source, sourceOf } from "./inline";
import { type Edition, type Engine, type Mounted, type Report, hostFor, isRequested, returnEngine, takeEngine } from "./runtime";
import { isDarkAround, languageAround } from "./surroundings";

export const OPTIONS = ["view", "detail", "theme", "start", "autoplay", "loop"];

/** The lessons that the build has played ahead. Put here by bundle.mjs. */
declare const PREPLAYED: string[];

/** The viewer, unless the page will download the engine anyway. */
export function editionFor(element: Element): Edition {
  const isPreplayed = ({ attribute, value }: Source): boolean => attribute === "scenario" && PREPLAYED.includes(value);
  const all = [element, ...document.querySelectorAll("kube-reel")];
  return all.map(sourceOf).every(isPreplayed) && !isRequested("kubereel-web") ? "kubereel-viewer" : "kubereel-web";
}

export class Session {
  readonly root = document.createElement("div");
  readonly edition: Edition;
  readonly #element: Element;
  readonly #report: Report;
  #engine: Engine | undefined;
  #hasEnded = false;
  /** What the engine was last told, by name. */
  readonly #told = new Map<string, unknown>();
  mounted: Mounted | undefined;

  constructor(element: Element, edition: Edition, report: Report) {
    this.edition = edition;
    this.#element = element;
    this.#report = (news, ...rest) => {
      if (this.#hasEnded) return;
      // An instance that has failed is never called again, nor lent to another element.
      if (news === "crashed") [this.mounted, this.#engine, this.#hasEnded] = [undefined, undefined, true];
      report(news, ...rest);
    };
    this.#start().catch((cause: unknown) => {
      this.#report("crashed", 0, 0, cause instanceof Error ? cause.message : String(cause));
    });
  }

  async #start(): Promise<void> {
    const engine = await takeEngine(this.edition);
    if (this.#hasEnded) return returnEngine(this.edition, engine);
    this.#engine = engine;
    this.mounted = engine.mountElement(this.root, hostFor(this.#report));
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
    if (this.#engine) returnEngine(this.edition, this.#engine);
    [this.mounted, this.#engine] = [undefined, undefined];
  }
}
