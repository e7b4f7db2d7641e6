// Runs the library, one request at a time. src/web/mod.rs is the other side.

import type { Bytes, Message } from "./messages";

interface Library {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  add_file(nameLength: number): void;
  ask(): void;
}

export interface Order {
  module: WebAssembly.Module;
  files: [string, Bytes | string][];
  request: string;
}

let library: Library | undefined;

function start(module: WebAssembly.Module): Library {
  // An address above 2 GiB arrives as a negative number.
  const read = (at: number, length: number) =>
    new Uint8Array(started.memory.buffer, at >>> 0, length).slice();
  const page = {
    milliseconds: () => performance.now(),
    message(json: number, jsonLength: number, at: number, length: number) {
      const message = JSON.parse(new TextDecoder().decode(read(json, jsonLength))) as Message;
      const bytes = read(at, length);
      postMessage({ ...message, bytes }, { transfer: [bytes.buffer] });
    },
  };
  const imports: WebAssembly.Imports = { page };
  // Plotters and zip ask for parts of a browser that urlab never uses.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`${name} is not provided`);
    };
  }
  const started = new WebAssembly.Instance(module, imports).exports as unknown as Library;
  return started;
}

/** Puts the two parts in the inbox, and gives the length of the first. */
function fill(library: Library, head: string, body: Bytes | string = ""): number {
  const encoder = new TextEncoder();
  const [first, second] = [
    encoder.encode(head),
    typeof body === "string" ? encoder.encode(body) : body,
  ];
  const at = library.inbox(first.length + second.length) >>> 0;
  const inbox = new Uint8Array(library.memory.buffer, at);
  inbox.set(first);
  inbox.set(second, first.length);
  return first.length;
}

onmessage = ({ data }: MessageEvent<Order>) => {
  library ??= start(data.module);
  for (const [name, content] of data.files) library.add_file(fill(library, name, content));
  fill(library, data.request);
  library.ask();
};
