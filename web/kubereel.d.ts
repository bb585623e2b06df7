/** Importing this module defines `<kube-reel>`. On a server it does nothing. */

export interface KubeReelPlace {
  /** From 0 to `length - 1`. */
  position: number;
  length: number;
}

/** None of them bubbles. */
export interface KubeReelEventMap extends Omit<HTMLElementEventMap, "ended" | "error"> {
  /** A scenario has loaded. */
  ready: CustomEvent<KubeReelPlace>;
  /** The position or the length has changed. */
  step: CustomEvent<KubeReelPlace & { narration: string }>;
  /** Playing has reached the last message. */
  ended: CustomEvent<KubeReelPlace>;
  /** The scenario could not be loaded or read, an attribute has a bad value, a name matches nothing, or the engine has failed. */
  error: CustomEvent<{ message: string }>;
}

/** A call before `ready` loads the element and waits its turn. */
export interface KubeReelControls {
  /** The number of messages, or 0 before `ready`. */
  readonly length: number;
  /** The present message, from 0 to `length - 1`. */
  readonly position: number;
  /** From the present message, or from the start if that is the last. */
  play(): void;
  pause(): void;
  /** Pauses at a message, or at a named moment. A position out of range means the nearest. */
  seek(position: number | string): void;
  /**
   * Runs a command at the present moment, in place of the later steps, and plays what follows. Resolves once that is
   * computed, even if the command failed. Rejects if there is no scenario, or no engine could run it.
   */
  run(command: string): Promise<void>;
}

export interface KubeReel extends Omit<HTMLElement, "addEventListener" | "removeEventListener">, KubeReelControls {
  addEventListener: Listen<AddEventListenerOptions> & HTMLElement["addEventListener"];
  removeEventListener: Listen<EventListenerOptions> & HTMLElement["removeEventListener"];
}

type Listen<Options> = <Name extends keyof KubeReelEventMap>(
  type: Name,
  listener: (this: KubeReel, event: KubeReelEventMap[Name]) => unknown,
  options?: boolean | Options,
) => void;

export declare const KubeReel: { prototype: KubeReel; new (): KubeReel };

declare global {
  interface HTMLElementTagNameMap {
    "kube-reel": KubeReel;
  }
}
