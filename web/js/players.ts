// Players for elements to borrow. A browser never frees a module, and so never its instance: one that an element is
// done with waits here for the next.

import { type Edition, type Mounted, type Report, hostFor, startEngine } from "./runtime";

export class Player {
  readonly root = document.createElement("div");
  /** Undefined until it has started, and once it has failed. */
  mounted: Mounted | undefined;
  report: Report | undefined;
  readonly started: Promise<void>;

  constructor(readonly edition: Edition) {
    const hear: Report = (news, ...rest) => {
      if (news === "crashed") this.mounted = undefined;
      this.report?.(news, ...rest);
    };
    this.started = startEngine(edition)
      .then((engine) => void (this.mounted = engine.mountElement(this.root, hostFor(hear))))
      .catch((cause: unknown) => hear("crashed", 0, 0, cause instanceof Error ? cause.message : String(cause)));
  }
}

const idle = new Set<Player>();

export function borrowPlayer(edition: Edition): Player {
  const player = [...idle].find((it) => it.edition === edition && it.mounted) ?? new Player(edition);
  idle.delete(player);
  return player;
}

export function returnPlayer(player: Player): void {
  player.report = undefined;
  player.root.remove();
  player.mounted?.clear();
  // Not at once: what it had still to say was meant for the last element.
  void player.started.then(() => setTimeout(() => player.mounted && idle.add(player)));
}
