// Opens the built page in Chromium, with the network off.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ADDRESS = pathToFileURL(resolve("dist/urlab.html")).href;
const COMMAND = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "release/urlab");
const folder = mkdtempSync(join(tmpdir(), "urlab-lab-"));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A page that fails its test on any error, and on any request for something outside itself. */
export async function open(test, hash, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  // A wait may have to sit out a whole run on a slow machine.
  context.setDefaultTimeout(90_000);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) =>
      /^(blob:|data:)/.test(request.url()) ||
      request.url().startsWith(ADDRESS) ||
      faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${ADDRESS}#${hash}`);
  return page;
}

export const linkTo = (experiment) => `experiment=${encodeURIComponent(experiment)}`;
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const report = (page) => page.frameLocator("main:not([hidden]) iframe").locator("body");
export const sees = (within, text) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();
export const upload = (page, name, content) =>
  page
    .locator("main:not([hidden]) input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Saves what a button gives, in the test's folder. */
export async function saved(page, name, file) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await download.saveAs(join(folder, file));
  return read(file);
}

export const read = (file) => readFileSync(join(folder, file), "utf8");
export const write = (file, text) => writeFileSync(join(folder, file), text);
const run = (program, words) =>
  execFileSync(program, words, {
    cwd: folder,
    env: { ...process.env, URLAB_CACHE: join(folder, "cache") },
    encoding: "utf8",
    stdio: "pipe",
  });
export const urlab = (...words) => run(COMMAND, words);

/** Unpacks a ZIP file into a folder, and gives the names in it. */
export function unzip(file, into) {
  run("python3", ["-m", "zipfile", "-e", file, into]);
  return run("find", [into, "-type", "f", "-printf", "%P\n"]).trim().split("\n");
}
