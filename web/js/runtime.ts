// Starts a player. Each caller gets an instance of its own, so faults stay apart.

import { messageOf } from "./answering";
import type { Editor, OnChange } from "./editor";
import { Engine, type OnReply } from "./engine";
import { type PlayerName, compile, locate, locateAfresh } from "./modules";

/** The lessons that the build has played ahead. Put here by bundle.mjs. */
declare const PREPLAYED: string[];

export type News = "ready" | "step" | "ended" | "error" | "ran" | "outgrown" | "crashed";
export type Report = (news: News, position: number, length: number, text: string) => void;

/** What the Rust side asks of JavaScript. */
export interface Host {
  locate(path: string): string;
  locateReel(lesson: string): string | undefined;
  createEditor(parent: HTMLElement, onChange: OnChange): Promise<Editor>;
  createEngine(onReply: OnReply): Engine;
  report: Report;
}

/** See `web/src/entry.rs`. */
export interface Mounted {
  open(attribute: string, value: string): void;
  configure(attribute: string, value: string | undefined): void;
  speak(tag: string): void;
  paint(isDark: boolean): void;
  suspend(isSuspended: boolean): void;
  play(isPlaying: boolean): void;
  seek(moment: number): void;
  goTo(name: string): void;
  locate(name: string): number | undefined;
  run(command: string): void;
  handOver(): Uint8Array;
  takeOver(handover: Uint8Array): void;
  clear(): void;
}

interface Glue {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  mount(root: Element, host: Host): Mounted;
}

let editor: Promise<typeof import("./editor")> | undefined;

export const isPreplayed = (lesson: string): boolean => PREPLAYED.includes(lesson);

export function hostFor(report: Report): Host {
  return {
    locate,
    report,
    locateReel: (lesson) => (isPreplayed(lesson) ? locate(`reels/${lesson}.reel`) : undefined),
    createEngine: (onReply) => new Engine(onReply),
    async createEditor(parent, onChange) {
      editor ??= import(locateAfresh("editor.js")) as Promise<typeof import("./editor")>;
      editor.catch(() => (editor = undefined));
      return (await editor).createEditor(parent, onChange);
    },
  };
}

export async function mount(name: PlayerName, root: Element, host: Host): Promise<Mounted> {
  const [glue, module] = await Promise.all([import(locateAfresh(`${name}.js`)) as Promise<Glue>, compile(name)]);
  await glue.default({ module_or_path: module });
  return glue.mount(root, host);
}

/** In both languages, since the words of the interface are in the player that failed. */
export function failureOf(cause: unknown, retry?: () => void): HTMLElement {
  const failure = Object.assign(document.createElement("div"), { className: "placeholder failure unavailable" });
  const textContent = `kubereel has stopped · 无法运行: ${messageOf(cause)}`;
  failure.append(Object.assign(document.createElement("p"), { role: "alert", textContent }));
  if (retry) {
    const properties = { type: "button", className: "button", textContent: "Retry · 重试", onclick: retry };
    failure.append(Object.assign(document.createElement("button"), properties));
  }
  return failure;
}
