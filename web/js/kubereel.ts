// The <kube-reel> element, which plays a lesson inside any other page.

import { type Engine, type Mounted, host, showFailure, startEngine } from "./runtime";

/** The element's style sheet, put here by bundle.mjs. */
declare const STYLES: string;

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);

class KubeReel extends HTMLElement {
  static observedAttributes = ["scenario", "lang"];

  readonly #root = document.createElement("div");
  #engine: Promise<Engine> | undefined;
  #mounted: Mounted | undefined;
  /** The scenario and language on screen. */
  #showing: string | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#root);
    // Keys pressed here must not reach the site's own hotkeys.
    for (const type of ["keydown", "keyup", "keypress"]) this.addEventListener(type, (event) => event.stopPropagation());
  }

  connectedCallback(): void {
    void this.#update();
  }

  disconnectedCallback(): void {
    void this.#update();
  }

  attributeChangedCallback(): void {
    void this.#update();
  }

  async #update(): Promise<void> {
    try {
      // Decided only after the wait, so that an element that was merely moved keeps its state.
      const engine = await (this.#engine ??= startEngine());
      const scenario = this.getAttribute("scenario") ?? "";
      const language = this.closest("[lang]")?.getAttribute("lang") ?? "";
      const wanted = this.isConnected ? `${language} ${scenario}` : undefined;
      if (wanted === this.#showing) return;
      this.#mounted?.destroy();
      this.#showing = wanted;
      this.#mounted = this.isConnected ? engine.mountElement(this.#root, host, scenario, language) : undefined;
    } catch (cause) {
      showFailure(this.#root, cause);
    }
  }
}

if (!customElements.get("kube-reel")) customElements.define("kube-reel", KubeReel);
