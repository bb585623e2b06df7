// Drives one instance of the engine, in a Worker or on the page's thread.

/** See `web/engine/lib.rs`. */
interface Instance {
  ask(request: Uint8Array): void;
  nextReply(): Uint8Array | undefined;
}

interface Glue {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Engine: new () => Instance;
}

export interface Start {
  glue: string;
  module: WebAssembly.Module;
}

export interface Question {
  ticket: number;
  request: Uint8Array;
}

/** A reply, or else what went wrong. */
export interface Heard {
  ticket: number;
  reply?: Uint8Array;
  fault?: string;
}

export type Answerer = (question: Question) => Generator<Heard>;

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

export async function startAnswering({ glue, module }: Start): Promise<Answerer> {
  const engine = (await import(glue)) as Glue;
  await engine.default({ module_or_path: module });
  const instance = new engine.Engine();
  return function* ({ ticket, request }) {
    try {
      instance.ask(request);
      for (let reply = instance.nextReply(); reply; reply = instance.nextReply()) yield { ticket, reply };
    } catch (cause) {
      yield { ticket, fault: messageOf(cause) };
    }
  };
}
