// One element's use of a player: from the moment it is needed until it fails, or the element leaves the page.

import { sourceOf } from "./inline";
import { compile } from "./modules";
import { type Player, borrowPlayer, returnPlayer } from "./players";
import { type Mounted, type Report, isPreplayed } from "./runtime";
import { isDarkAround, languageAround } from "./surroundings";

export const OPTIONS = ["view", "detail", "theme", "start", "autoplay", "loop", "from", "to", "lanes", "objects", "show"];

const FOCUSABLE = "button, a, input, select, [tabindex]";

/** The focus goes to the control that stands where the focused one stood. */
function replace(old: Element, fresh: Element): void {
  const controls = (root: Element): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const focused = controls(old).findIndex((it) => it.matches(":focus"));
  old.replaceWith(fresh);
  controls(fresh)[focused]?.focus({ preventScroll: true });
}

export class Session {
  readonly #element: Element;
  readonly #report: Report;
  #player: Player;
  /** The whole element, while it starts in order to take over from the viewer. */
  #successor: Player | undefined;
  #hasEnded = false;
  /** What the player was last told, by name. */
  readonly #told = new Map<string, unknown>();

  constructor(element: Element, report: Report) {
    const { attribute, value } = sourceOf(element);
    const isOnlyWatched = attribute === "scenario" && isPreplayed(value) || attribute !== "source" && /\.reel([?#]|$)/.test(value);
    this.#element = element;
    this.#report = report;
    this.#player = borrowPlayer(isOnlyWatched ? "kubereel-viewer" : "kubereel-element");
    this.#player.report = (news, ...rest) => (news === "outgrown" ? void this.#grow() : report(news, ...rest));
    void this.#player.started.then(() => this.update());
  }

  get root(): HTMLDivElement {
    return this.#player.root;
  }

  async #grow(): Promise<void> {
    if (this.#successor) return;
    // Both downloads run at once. A failure is left for the first request to meet.
    compile("kubereel-engine").catch(() => undefined);
    const successor = (this.#successor = Object.assign(borrowPlayer("kubereel-element"), { report: this.#report }));
    await successor.started;
    const viewer = this.#player;
    // A slider that is being dragged would slip from the reader's hand.
    while (viewer.root.querySelector("input:active")) await new Promise(requestAnimationFrame);
    if (this.#hasEnded || !successor.mounted || !viewer.mounted) return;
    const handover = viewer.mounted.handOver();
    [this.#player, this.#successor] = [successor, undefined];
    for (const name of this.#told.keys()) if (name !== "source" || handover.length === 0) this.#told.delete(name);
    this.update();
    successor.mounted.takeOver(handover);
    // Yew draws in a microtask.
    await Promise.resolve();
    replace(viewer.root, successor.root);
    returnPlayer(viewer);
  }

  get mounted(): Mounted | undefined {
    return this.#hasEnded ? undefined : this.#player.mounted;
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
    this.#hasEnded = true;
    for (const player of [this.#player, this.#successor]) if (player) returnPlayer(player);
  }
}
