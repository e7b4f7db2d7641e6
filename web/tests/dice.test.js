import assert from "node:assert/strict";
import { test } from "node:test";
import { button, open, saved, sees, upload, urlab } from "./lab.js";

const counts = async (page) =>
  (await page.locator(".share small:last-child").allInnerTexts()).map((it) =>
    Number(it.replace(/\D/g, "")),
  );

test("the dice on show are the rolls that are counted, and a million settle on the table", async (t) => {
  const page = await open(t, "dice");
  await button(page, "Throw 10").click();
  await sees(page, "The 10 rolls");
  const tips = await page
    .locator(".tray-of-dice .thrown")
    .evaluateAll((all) => all.map((it) => it.querySelectorAll("[fill='#fff']").length));
  assert.deepEqual(
    await counts(page),
    [0, 1, 2, 3, 4].map((value) => tips.filter((it) => it === value).length),
  );
  assert.equal(await page.locator(".way").count(), 16);
  await button(page, "Throw 1,000,000").click();
  await sees(page, "1,000,010 rolls");
  // Six standard errors are at most 2,905.
  (await counts(page)).forEach((count, value) =>
    assert.ok(Math.abs(count - 62_500 * [1, 4, 6, 4, 1][value]) < 2905),
  );
});

// At 60%, the sum of (p - q)² / q is 1.04⁴ - 1. A power of 80% at 4 degrees of freedom
// takes a noncentrality of 11.94.
test("loaded dice say how many rolls it takes to notice", async (t) => {
  const page = await open(t, "dice");
  await page.getByRole("slider").fill("60");
  await sees(page, `about ${Math.ceil(11.94 / (1.04 ** 4 - 1))} rolls`);
  await button(page, "Throw 1,000,000").click();
  await sees(page, "do not look like");
});

test("a class's rolls survive a reload, and the command reads their file", async (t) => {
  const page = await open(t, "dice");
  await button(page, "Tap in rolls").click();
  await page.getByLabel("Name").fill('Zoë "Z", <b>');
  for (const roll of "2213") await button(page, roll).click();
  await button(page, "Next pupil").click();
  await page.keyboard.type("0441");
  await page.keyboard.press("Backspace");
  await sees(page, "7 rolls together");
  await page.reload();
  await sees(page, "7 rolls together");
  assert.deepEqual(await counts(page), [1, 1, 2, 1, 2]);
  await saved(page, "Save the rolls", "class.csv");
  const tests = JSON.parse(urlab("dice", "--log", "class.csv", "--json")).dice_tests;
  assert.deepEqual(
    tests.map((it) => [it.source, it.rolls]),
    [
      ["all", 7],
      ['Zoë "Z", <b>', 4],
      ["Pupil 2", 3],
    ],
  );
});

test("a file says how it was read, and one that can be read in two ways lets the user pick", async (t) => {
  const page = await open(t, "dice");
  await button(page, "Paste or open").click();
  await page
    .getByRole("textbox", { name: "Rolls", exact: true })
    .fill("Ann: 2 1 3 2\nBen: 0 2 2 4");
  await sees(page, "8 rolls together");
  await sees(page, /^Reading /);
  await upload(page, "two.csv", "0,1\n1,3\n2,4\n3,2\n4,1\n");
  await page.locator(".reading", { hasText: "(11 rolls" }).click();
  await sees(page, "These 11 rolls");
  assert.deepEqual(await counts(page), [1, 3, 4, 2, 1]);
});
