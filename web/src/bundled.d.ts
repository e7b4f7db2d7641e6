// What bundle.js puts in.

declare const WORKER_SOURCE: string;
/** The WebAssembly module, packed with Brotli, in base 64. */
declare const PACKED_MODULE: string;
/** The module that unpacks it, in base 64. */
declare const UNPACKER: string;

declare module "*.toml" {
  const text: string;
  export default text;
}
