import assert from "node:assert/strict";
import { test } from "node:test";
import { button, open, report, saved, sees, upload, urlab } from "./lab.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const settled = (page) => page.locator(".game[aria-busy=false]").waitFor();

async function newGame(page, rules, dark, position) {
  await button(page, "New game").click();
  await page.getByLabel("the rules", { exact: true }).selectOption(rules);
  await page.getByLabel("Dark", { exact: true }).selectOption(dark);
  await page.getByText("Set up a position").click();
  await page.getByLabel("Or type it").fill(position);
  await button(page, "Start").click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** Takes the first thing that is offered, until the game is over. */
async function playOut(page, take) {
  for (;;) {
    await page.locator(".game[aria-busy=false] .turn :is(button, h2)").first().waitFor();
    if (await page.locator(".turn h2").count()) return;
    const before = await page.locator(".game").innerHTML();
    await take(page.locator(".turn button").first());
    await page.waitForFunction(
      (before) => document.querySelector(".game").innerHTML !== before,
      before,
    );
  }
}

test("a game against an agent is played by keyboard, and ends with its review", async (t) => {
  const page = await open(t, "play");
  await newGame(page, "aseb", "learned", "14/13");
  await playOut(page, () => page.keyboard.press("Enter"));
  const winner = (await page.locator(".turn h2").innerText()).split(" ")[0];
  await sees(report(page), "luck");
  await saved(page, "Save the game", "game.txt");
  assert.equal(JSON.parse(urlab("review", "game.txt", "--json")).winner, winner);
});

test("two friends play the tablet game by touch, and its record has the same counters", async (t) => {
  const page = await open(t, "play", PHONE);
  await newGame(page, "tablet", "", "17,17,17,9,10/17,17,17,7,11");
  await playOut(page, (choice) => choice.tap());
  const [dark, light] = (await page.locator(".purse").allInnerTexts()).map((it) => parseInt(it));
  await saved(page, "Save the game", "tablet.txt");
  assert.equal(
    JSON.parse(
      urlab("review", "tablet.txt", "--objective", "counters", "--judge", "learned", "--json"),
    ).end_lead,
    light - dark,
  );
});

test("a recorded game is stepped through, valued, undone and kept", async (t) => {
  const page = await open(t, "play");
  await settled(page);
  await upload(
    page,
    "game.txt",
    "rules: finkel:pieces=2\nposition: 0,6/0,9\n<i>Ann</i> 3 0-3\nBen 2",
  );
  await sees(page, "<i>Ann</i> starts");
  await page.getByLabel("Show each move's value").check();
  await page.getByLabel("Point out mistakes").check();
  await button(page, "Step forward").click();
  const { moves } = JSON.parse(
    urlab("analyse", "finkel:pieces=2", "0,6/0,9", "--roll", "3", "--json"),
  ).rolls[0];
  await sees(page, `best: ${(100 * moves[0].win_probability).toFixed(1)}%`);
  await button(page, "Step forward").click();
  await sees(page, /mistake.*Move from 6 to 9, capture/);
  page.once("dialog", (question) => question.accept());
  await button(page, "Undo").click();
  await page.locator("button[data-square=M5]").click();
  await sees(page, "captures");
  await page.reload();
  await sees(page, "captures");
});

test("a net that was trained survives a reload", async (t) => {
  const page = await open(
    t,
    `experiment=${encodeURIComponent("rules = 'finkel:pieces=2'\nagents = 'learned:training=60000'\ngames = 10")}`,
  );
  await button(page, "Run").click();
  await sees(page, "Training a net");
  await button(page, "Save the report").waitFor();
  await page.reload();
  await page.evaluate(() =>
    new MutationObserver(
      () => (window.trained ||= /Training a net/.test(document.body.textContent)),
    ).observe(document.body, { subtree: true, childList: true, characterData: true }),
  );
  await button(page, "Run").click();
  await button(page, "Save the report").waitFor();
  assert.equal(await page.evaluate(() => window.trained), false);
});

test("no screen is wider than a phone", async (t) => {
  const page = await open(t, "experiment", { ...PHONE, colorScheme: "dark" });
  for (const [name, text] of [
    ["Experiment", "Save the report"],
    ["Dice", "6 in 16"],
    ["Play", "Throw for Light"],
  ]) {
    await page.getByRole("link", { name }).tap();
    await sees(page, text);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});
