// One player's engine. It runs in a Worker, or on the page's thread where the page allows none.

import { type Heard, type Question, messageOf, startAnswering } from "./answering";
import { compile, locate, locateAfresh } from "./modules";

export type OnReply = (ticket: number, reply: Uint8Array | undefined, fault: string) => void;

interface Thread {
  ask(question: Question): void;
  /** False if it is gone afterwards, and true if it is only idle. */
  interrupt(): boolean;
}

/** On the page's thread, the engine lets the page draw after working this long. */
const TURN_MILLISECONDS = 12;
const GLUE = "kubereel-engine.js";

/** A Worker's script must have the page's origin, so one from elsewhere is imported by a blob. */
function newWorker(): Worker {
  const script = locate("worker.js");
  if (new URL(script).origin === location.origin) return new Worker(script, { type: "module" });
  const blob = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(blob), { type: "module" });
}

async function inWorker(module: WebAssembly.Module, hear: (heard: Heard) => void): Promise<Thread> {
  const worker = newWorker();
  worker.postMessage({ glue: locate(GLUE), module });
  const hasStarted = await new Promise<boolean>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data === "started");
    worker.onerror = () => resolve(false);
  });
  if (!hasStarted) {
    worker.terminate();
    throw new Error("the Worker did not start");
  }
  let ticket = 0;
  worker.onmessage = ({ data }: MessageEvent<Heard>) => hear(data);
  worker.onerror = ({ message }) => hear({ ticket, fault: message });
  return {
    ask(question) {
      ticket = question.ticket;
      worker.postMessage(question, [question.request.buffer]);
    },
    interrupt() {
      worker.terminate();
      return false;
    },
  };
}

async function onThisThread(module: WebAssembly.Module, hear: (heard: Heard) => void): Promise<Thread> {
  const answer = await startAnswering({ glue: locateAfresh(GLUE), module });
  let replies: Generator<Heard> | undefined;
  let isSound = true;
  function work(): void {
    const end = performance.now() + TURN_MILLISECONDS;
    for (let next = replies?.next(); next && !next.done; next = replies?.next()) {
      isSound = next.value.fault === undefined;
      hear(next.value);
      if (performance.now() > end) return void setTimeout(work);
    }
  }
  return {
    ask(question) {
      replies = answer(question);
      setTimeout(work);
    },
    interrupt() {
      replies = undefined;
      // A browser never frees a module, so this instance is kept for as long as it works.
      return isSound;
    },
  };
}

let refusesWorkers = false;

async function start(hear: (heard: Heard) => void): Promise<Thread> {
  const module = await compile("kubereel-engine");
  const worker = refusesWorkers ? undefined : await inWorker(module, hear).catch(() => undefined);
  if (worker) return worker;
  const thread = await onThisThread(module, hear);
  refusesWorkers = true;
  return thread;
}

/** See `web/src/browser.rs`. */
export class Engine {
  #starting: Promise<Thread> | undefined;
  #thread: Thread | undefined;
  /** Counts the stops, so that a request which waited for the download knows that it is no longer wanted. */
  #stops = 0;

  constructor(private readonly onReply: OnReply) {}

  #started(): Promise<Thread> {
    this.#starting ??= start(({ ticket, reply, fault = "" }) => this.onReply(ticket, reply, fault)).then(
      (thread) => (this.#thread = thread),
      (cause: unknown) => {
        this.#starting = undefined;
        throw cause;
      },
    );
    return this.#starting;
  }

  ask(ticket: number, borrowed: Uint8Array): void {
    const [request, stops] = [borrowed.slice(), this.#stops];
    this.#started().then(
      (thread) => stops === this.#stops && thread.ask({ ticket, request }),
      (cause: unknown) => this.onReply(ticket, undefined, messageOf(cause)),
    );
  }

  stop(): void {
    this.#stops += 1;
    if (this.#thread && !this.#thread.interrupt()) {
      this.#starting = undefined;
      this.#thread = undefined;
    }
  }

  /** A failure is left for the first request to meet. */
  prepareWhenIdle(): void {
    const prepare = (): void => void this.#started().catch(() => undefined);
    if ("requestIdleCallback" in globalThis) requestIdleCallback(prepare, { timeout: 1000 });
    else setTimeout(prepare, 200);
  }
}
