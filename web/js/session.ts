// One element's use of a player: from the moment it is needed until it is outgrown, or the element leaves the page.

import { type Source, sourceOf } from "./inline";
import { type Player, borrowPlayer, returnPlayer } from "./players";
import { type Edition, type Mounted, type Report, isRequested } from "./runtime";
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
  readonly edition: Edition;
  readonly root: HTMLDivElement;
  readonly #element: Element;
  #player: Player | undefined;
  /** What the player was last told, by name. */
  readonly #told = new Map<string, unknown>();

  constructor(element: Element, edition: Edition, report: Report) {
    const player = Object.assign(borrowPlayer(edition), { report });
    [this.#element, this.#player, this.edition, this.root] = [element, player, edition, player.root];
    void player.started.then(() => this.update());
  }

  get mounted(): Mounted | undefined {
    return this.#player?.mounted;
  }

  #hasChanged(name: string, value: unknown): boolean {
    const hasChanged = !this.#told.has(name) || this.#told.get(name) !== value;
    this.#told.set(name, value);
    return hasChanged;
  }

  /** Tells the player what has changed in and around the element. True if that was the scenario. */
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
    if (this.#player) returnPlayer(this.#player);
    this.#player = undefined;
  }
}
