import type { Bytes, Fault, Files, Message, Requests } from "./messages";
import { module } from "./module";
import { keep, kept } from "./storage";
import type { Order } from "./worker";

const NETS = "cache/";
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Refused extends Error {
  constructor(readonly fault: Fault) {
    super(fault.cause);
  }
}

export class Stopped extends Error {}

/** What to tell the user of an error. Nothing, if they stopped the work themselves. */
export function faultOf(error: unknown): Fault | undefined {
  if (error instanceof Stopped) return undefined;
  return error instanceof Refused ? error.fault : { cause: String(error) };
}

export interface Extras {
  files?: Files;
  listen?: (message: Message) => void;
}

interface Waiting extends Extras {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** A worker that answers requests in order. It starts when it is first asked. */
export class Engine {
  #worker?: Worker;
  #waiting: Waiting[] = [];
  #netsSent = new Set<string>();

  ask<K extends keyof Requests>(
    kind: K,
    fields: Requests[K][0],
    extras: Extras = {},
  ): Promise<Requests[K][1]> {
    const nets = [...kept].filter(([name]) => name.startsWith(NETS) && !this.#netsSent.has(name));
    for (const [name] of nets) this.#netsSent.add(name);
    const files = [...(nets as [string, Bytes][]), ...(extras.files ?? [])];
    const order: Order = { module, files, request: JSON.stringify({ [kind]: fields }) };
    (this.#worker ??= this.#start()).postMessage(order);
    return new Promise((resolve, reject) => this.#waiting.push({ ...extras, resolve, reject }));
  }

  /** Ends any work under way. Only ending the worker can do that. */
  stop(error: Error = new Stopped()): void {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#netsSent.clear();
    for (const waiting of this.#waiting.splice(0)) waiting.reject(error);
  }

  #start(): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<Message>) =>
      worker === this.#worker && this.#hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const fix =
        "ask for less, or use the `urlab` command, which can use all of a computer's memory";
      this.stop(new Refused({ cause: "the work ran out of memory", fix }));
    };
    return worker;
  }

  #hear(message: Message): void {
    if ("answer" in message) this.#waiting.shift()?.resolve(message.answer);
    else if (message.fault) this.#waiting.shift()?.reject(new Refused(message.fault));
    else if (message.panic)
      this.stop(new Refused({ cause: "urlab has met a bug of its own", place: message.panic }));
    else if (message.file?.startsWith(NETS)) keep(message.file, message.bytes);
    else this.#waiting[0]?.listen?.(message);
  }
}

/** For forms, which must never wait behind long work. */
export const clerk = new Engine();
export const catalogue = await clerk.ask("catalogue", {});
