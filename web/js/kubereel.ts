// The <kube-reel> element, which plays a scenario inside any other page. `web/kubereel.d.ts` says what it promises.

import type { KubeReelControls } from "../kubereel";
import { markLinks, watchLinks } from "./links";
import { type Mounted, type News, failureOf } from "./runtime";
import { OPTIONS, Session } from "./session";
import { watchSurroundings } from "./surroundings";

/** The element's style sheet, put here by bundle.mjs. */
declare const STYLES: string;

const LOAD_AHEAD = "200px";
const MOST_POSITIONS = 2 ** 31;
let sheet: CSSStyleSheet | undefined;

interface Call {
  act(mounted: Mounted): void;
  /** Of a command: later calls wait until it has run. */
  settle?: { resolve(): void; reject(cause: Error): void };
}

// A server that renders pages has no HTMLElement, and must still be able to import this.
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

export class KubeReel extends Base implements KubeReelControls {
  static observedAttributes = ["scenario", "src", "source", ...OPTIONS];

  readonly #fallback = document.createElement("slot");
  #watching: AbortController | undefined;
  #session: Session | undefined;
  #isOnScreen = true;
  #position = 0;
  /** 0 until a scenario is ready. */
  #length = 0;
  #failure: string | undefined;
  #calls: Call[] = [];
  #running: Call | undefined;

  constructor() {
    super();
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(document.createElement("div"), this.#fallback);
    // Keys pressed here must not reach the site's own hotkeys.
    for (const type of ["keydown", "keyup", "keypress"]) shadow.addEventListener(type, (event) => event.stopPropagation());
  }

  get length(): number {
    return this.#length;
  }

  get position(): number {
    return this.#position;
  }

  play(): void {
    this.#call({ act: (mounted) => mounted.play(true) });
  }

  pause(): void {
    this.#call({ act: (mounted) => mounted.play(false) });
  }

  seek(position: number | string): void {
    if (typeof position === "string" && Number.isNaN(Number(position))) return this.#goTo(position);
    const wanted = Math.min(Math.max(Math.trunc(Number(position)) || 0, 0), MOST_POSITIONS);
    this.#call({
      act: (mounted) => {
        // The engine follows in a moment, but a script may read the position on its next line.
        this.#position = Math.min(wanted, this.#length - 1);
        mounted.seek(wanted);
      },
    });
  }

  run(command: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#call({ act: (mounted) => mounted.run(String(command)), settle: { resolve, reject } });
    });
  }

  connectedCallback(): void {
    this.#watching?.abort();
    const { signal } = (this.#watching = new AbortController());
    const observers = [
      new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && this.#load(), { rootMargin: LOAD_AHEAD }),
      new IntersectionObserver((entries) => this.#see(entries.at(-1)?.isIntersecting ?? true)),
    ];
    for (const observer of observers) observer.observe(this);
    const children = new MutationObserver(() => this.#update());
    children.observe(this, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => [...observers, children].forEach((observer) => observer.disconnect()));
    watchSurroundings(this, () => this.#update(), signal);
    this.#update();
    if (this.#calls.length > 0) this.#load();
  }

  disconnectedCallback(): void {
    // Decided after a wait, so that an element that was merely moved keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#watching?.abort();
      this.#unload("the element has left the page");
    });
  }

  attributeChangedCallback(): void {
    this.#update();
  }

  #goTo(moment: string): void {
    this.#call({
      act: (mounted) => {
        this.#position = mounted.locate(moment) ?? this.#position;
        mounted.goTo(moment);
      },
    });
  }

  #load(): void {
    if (this.#session || !this.isConnected) return;
    this.#session = new Session(this, (...report) => this.#hear(...report));
    this.#show(this.#session.root);
  }

  #unload(why: string): void {
    this.#show(document.createElement("div"));
    this.#session?.end();
    this.#refuseCalls(why);
    this.#session = undefined;
    this.#failure = undefined;
    this.#length = 0;
    this.#position = 0;
  }

  #retry(): void {
    this.#unload("the player has started again");
    this.#load();
  }

  #show(root: HTMLDivElement): void {
    this.#fallback.previousElementSibling?.replaceWith(root);
  }

  #update(): void {
    const isPicture = (child: Element): boolean => child.localName !== "script";
    this.#fallback.className = [...this.children].some(isPicture) ? "filled" : "";
    if (this.#session?.update()) [this.#failure, this.#length, this.#position] = [undefined, 0, 0];
  }

  #see(isOnScreen: boolean): void {
    this.#isOnScreen = isOnScreen;
    this.#session?.mounted?.suspend(!isOnScreen);
  }

  #call(call: Call): void {
    this.#calls.push(call);
    this.#load();
    this.#makeCalls();
  }

  #makeCalls(): void {
    if (this.#failure !== undefined) this.#refuseCalls(this.#failure);
    const mounted = this.#session?.mounted;
    for (let call; mounted && this.#length > 0 && !this.#running && (call = this.#calls[0]); ) {
      this.#calls.shift();
      if (call.settle) this.#running = call;
      call.act(mounted);
    }
  }

  #refuseCalls(why: string): void {
    for (const call of [this.#running, ...this.#calls]) call?.settle?.reject(new Error(why));
    [this.#running, this.#calls] = [undefined, []];
  }

  #hear(news: News, position: number, length: number, text: string): void {
    [this.#position, this.#length] = [position, length];
    if (news === "crashed") this.#session?.root.replaceChildren(failureOf(text, () => this.#retry()));
    if (news === "ready") this.#see(this.#isOnScreen);
    if (news === "ran") {
      if (text) this.#running?.settle?.reject(new Error(text));
      else this.#running?.settle?.resolve();
      this.#running = undefined;
    }
    const isError = news === "error" || news === "crashed";
    this.#failure = isError && length === 0 ? text : undefined;
    if (isError) this.dispatchEvent(new CustomEvent("error", { detail: { message: text } }));
    else if (news !== "ran") {
      const detail = news === "step" ? { position, length, narration: text } : { position, length };
      this.dispatchEvent(new CustomEvent(news, { detail }));
    }
    if (news === "ready" || news === "step") {
      // The player is still drawing, and cannot be asked.
      queueMicrotask(() => markLinks(this, this.#position, (moment) => this.#session?.mounted?.locate(moment)));
    }
    this.#makeCalls();
  }
}

if (globalThis.customElements && !customElements.get("kube-reel")) {
  customElements.define("kube-reel", KubeReel);
  watchLinks();
}
