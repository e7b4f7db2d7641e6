import { decompress, initSync } from "brotli-dec-wasm/web";
import type { Bytes } from "./messages";

function decoded(base64: string): Bytes {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

initSync({ module: await WebAssembly.compile(decoded(UNPACKER)) });

/** The library, compiled once for all workers. */
export const module = await WebAssembly.compile(decompress(decoded(PACKED_MODULE)) as Bytes);
