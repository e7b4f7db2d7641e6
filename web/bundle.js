// Joins the page, its script, its worker and the WebAssembly module into one file.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 5_000_000;

function bundled(entry, define = {}) {
  const options = {
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    format: "esm",
    logLevel: "error",
  };
  return buildSync({
    ...options,
    entryPoints: [entry],
    define,
    loader: { ".toml": "text" },
  }).outputFiles[0].text;
}

// Browsers unpack gzip themselves, but with it the page would take 5.8 MB.
const packed = brotliCompressSync(readFileSync(process.argv[2]), {
  params: { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 },
});
const parts = {
  style: `<style>${bundled("src/style/index.css")}</style>`,
  script: `<script type="module">${bundled("src/main.tsx", {
    WORKER_SOURCE: JSON.stringify(bundled("src/engine/worker.ts")),
    UNPACKER: JSON.stringify(
      readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")), "base64"),
    ),
    PACKED_MODULE: JSON.stringify(packed.toString("base64")),
  })}</script>`,
};
const page = readFileSync("src/index.html", "utf8").replace(
  /<!-- (\w+) -->/g,
  (_, name) => parts[name],
);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/urlab.html", page);
console.log(`web/dist/urlab.html: ${(bytes / 1e6).toFixed(2)} MB`);
