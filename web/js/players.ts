// Players for elements to borrow. A browser never frees a module, and so never its instance: one that an element is
// done with waits here for the next.

import { messageOf } from "./answering";
import type { PlayerName } from "./modules";
import { type Mounted, type Report, hostFor, mount } from "./runtime";

export class Player {
  readonly root = document.createElement("div");
  /** Undefined until it has started, and once it has failed. */
  mounted: Mounted | undefined;
  report: Report | undefined;
  readonly started: Promise<void>;

  constructor(readonly name: PlayerName) {
    const hear: Report = (news, ...rest) => {
      if (news === "crashed") this.mounted = undefined;
      this.report?.(news, ...rest);
    };
    this.started = mount(name, this.root, hostFor(hear))
      .then((mounted) => void (this.mounted = mounted))
      .catch((cause: unknown) => hear("crashed", 0, 0, messageOf(cause)));
  }
}

const idle = new Set<Player>();

export function borrowPlayer(name: PlayerName): Player {
  const player = [...idle].find((it) => it.mounted && it.name === name) ?? new Player(name);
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
