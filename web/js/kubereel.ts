// The <kube-reel> element, which plays a scenario inside any other page. `web/kubereel.d.ts` says what it promises.

import type { KubeReelControls } from "../kubereel";
import { type Mounted, type News, failureOf } from "./runtime";
import { OPTIONS, Session, editionFor } from "./session";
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

  #root = document.createElement("div");
  readonly #fallback = document.createElement("slot");
  #watching: AbortController | undefined;
  #session: Session | undefined;
  /** The engine, while it gets ready behind the viewer that it will replace. */
  #successor: Session | undefined;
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
    shadow.append(this.#root, this.#fallback);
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

  seek(position: number): void {
    const wanted = Math.min(Math.max(Math.trunc(position) || 0, 0), MOST_POSITIONS);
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
      this.#show(document.createElement("div"));
      this.#session?.end();
      this.#successor?.end();
      this.#successor = undefined;
      this.#refuseCalls("the element has left the page");
      [this.#session, this.#failure, this.#length, this.#position] = [undefined, undefined, 0, 0];
    });
  }

  attributeChangedCallback(): void {
    this.#update();
  }

  #load(): void {
    if (this.#session || !this.isConnected) return;
    this.#session = new Session(this, editionFor(this), (...report) => this.#hear(...report));
    this.#show(this.#session.root);
  }

  #show(root: HTMLDivElement): void {
    this.#root.replaceWith(root);
    this.#root = root;
  }

  #outgrow(): void {
    this.#successor ??= new Session(this, "kubereel-web", (news, ...rest) => {
      const successor = this.#successor;
      if (!successor) return this.#hear(news, ...rest);
      const [wasReady, hadFocus] = [this.#length > 0, this.shadowRoot?.activeElement];
      if (wasReady) successor.mounted?.resume(this.#session?.mounted?.place() ?? new Float32Array());
      this.#show(successor.root);
      this.#session?.end();
      [this.#session, this.#successor] = [successor, undefined];
      if (hadFocus) this.#root.querySelector<HTMLElement>(".kubereel")?.focus({ preventScroll: true });
      if (news !== "ready" || !wasReady) return this.#hear(news, ...rest);
      this.#see(this.#isOnScreen);
      this.#makeCalls();
    });
  }

  #update(): void {
    const isPicture = (child: Element): boolean => child.localName !== "script";
    this.#fallback.className = [...this.children].some(isPicture) ? "filled" : "";
    this.#successor?.update();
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
      if (call.settle && this.#session?.edition === "kubereel-viewer") return this.#outgrow();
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
    if (news === "outgrown") return this.#outgrow();
    [this.#position, this.#length] = [position, length];
    if (news === "crashed") this.#root.replaceChildren(failureOf(text));
    if (news === "ready") this.#see(this.#isOnScreen);
    if (news === "ran") {
      this.#running?.settle?.resolve();
      this.#running = undefined;
    }
    const isError = news === "error" || news === "crashed";
    this.#failure = isError && length === 0 ? text : undefined;
    if (isError) this.dispatchEvent(new CustomEvent("error", { detail: { message: text } }));
    else if (news !== "ran") {
      const detail = news === "step" ? { position, length, narration: text } : { position, length };
      this.dispatchEvent(new CustomEvent(news, { detail }));
    }
    this.#makeCalls();
  }
}

if (globalThis.customElements && !customElements.get("kube-reel")) customElements.define("kube-reel", KubeReel);
