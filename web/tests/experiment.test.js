import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  linkTo,
  open,
  read,
  report,
  saved,
  sees,
  unzip,
  upload,
  urlab,
  write,
} from "./lab.js";

const EXPERIMENTS = {
  agents: `rules = ["finkel", "tablet", "rc-bell"]\nagents = ["random", "weighted", "learned"]\ngames = 601\ngather = ["games", "drama"]`,
  trained: `rules = "finkel:pieces=3,hop=true"\nagents = ["learned:training=3000", "perfect", "mcts:playouts=8"]\ngames = 200\ngather = ["luck", "errors", "moves"]\nmoves_games = 3`,
  stopping: `agents = ["greedy", "front", "random"]\nprecision = 0.01\nthrow = ["d4", "four-binary"]\nrolls = 5000`,
  search: `agents = ["greedy", "random"]\ngames = 2000\n[sweep]\npieces = "1..3"\nshared = "4..7"\nrosettes = { choose = 2 }\n[find]\nmaximise = "a_win_rate"\neffort = 0.01\nrequire.rolls_mean.max = 45`,
};

for (const [name, text] of Object.entries(EXPERIMENTS)) {
  test(`${name}: the files have the bytes of the command's`, async (t) => {
    const page = await open(t, linkTo(text));
    await button(page, "Run").click();
    await button(page, "Save the report").waitFor();
    await saved(page, "Save tables and charts", `${name}.zip`);
    const files = unzip(`${name}.zip`, name);
    write("experiment.toml", text);
    urlab("run", "experiment.toml", "--out", `${name}-native`);
    assert.ok(
      files.includes(name === "search" ? "shortlist.csv" : "summary.csv") &&
        files.includes("report.html"),
    );
    assert.equal(
      files.some((file) => file.startsWith("nets/")),
      text.includes("learned"),
    );
    for (const file of files)
      assert.ok(read(`${name}/${file}`) === read(`${name}-native/${file}`), file);
  });
}

test("it opens on an answer, and every example runs", async (t) => {
  const page = await open(t, "");
  await sees(report(page), "Moving first helps");
  for (const [index, words] of [
    "wins most often",
    "with kendall to",
    "The length of an average game",
    "The best",
  ].entries()) {
    await page.getByLabel("Question").selectOption({ index: index + 1 });
    await sees(report(page), words);
  }
});

test("a run shows its answer so far, keeps it when stopped, and goes on from there", async (t) => {
  const page = await open(t, linkTo("agents = ['greedy', 'random']\ngames = 1e10"));
  const stopped = async () => {
    await button(page, "Run").click();
    await sees(page, "greedy beats random");
    await button(page, "Stop").click();
    const [, games] = (await report(page).innerText()).match(/stopped after ([\d,]+) games/);
    return Number(games.replaceAll(",", ""));
  };
  const first = await stopped();
  assert.ok(first > 0 && (await stopped()) > first);
});

test("a link stays text, and starts nothing", async (t) => {
  const title = "<img src=x onerror=alert(1)></iframe><script>alert(1)</script>";
  const page = await open(t, linkTo(`title = "${title}"\nagents = "random"\ngames = 10`));
  await sees(page, "1 matchup, 10 games in all.");
  await sees(page, "Press Run");
  await button(page, "Run").click();
  assert.equal(await report(page).locator("h1").innerText(), title);
  await button(page, "Share as a link").click();
  assert.ok(decodeURIComponent(await page.getByLabel("The link").inputValue()).includes(title));
});

test("what a browser cannot do is refused with the command that can", async (t) => {
  const page = await open(t, linkTo("agents = 'perfect'"));
  await sees(page, /too large to solve here/);
  await sees(page, "urlab run FILE");
  await upload(page, "x.toml", "agents = ['random', 'external:command=python3 x.py']");
  await sees(page, "urlab run FILE --allow-external");
  await upload(
    page,
    "x.toml",
    "agents = 'perfect'\n[sweep]\npieces = [6, 7]\n[find]\nminimise = 'rolls_mean'",
  );
  await sees(page, "Some candidates are too large");
  await upload(page, "x.toml", "#".repeat(2 << 20));
  await sees(page, "larger than 1048576 bytes");
});

test("the form draws a board, puts an error beside its field, and saves a file that the command runs", async (t) => {
  const page = await open(t, linkTo("agents = ['greedy', 'random']\nrules = 'finkel'"));
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
    return page.locator(".field", { has: page.getByLabel(label, { exact: true }) });
  };
  await sees(await enter("Games", "lots"), "lots");
  await enter("Games", "500");
  await button(page, "Options of rule set 1").click();
  await sees(await enter("Pieces", "99"), "out of range");
  await enter("Pieces", "2");
  await button(page, "Draw a board").click();
  await button(page, "Clear").click();
  const click = (square) => page.locator(`dialog [data-square=${square}]`).click();
  for (const square of ["O2", "O1", "M1", "M2", "M3", "O3"]) await click(square);
  await button(page, "Rosettes").click();
  await click("X1");
  await button(page, "Use this board").click();
  await sees(page, "rosettes=O1");
  await saved(page, "Save", "drawn.toml");
  const [row] = JSON.parse(urlab("run", "drawn.toml", "--json")).summary;
  assert.deepEqual(
    [row.games, row.rules],
    [500, "finkel:pieces=2,route=O2+O1+M1+M2+M3+O3,rosettes=O1"],
  );
});

test("Run takes in the edit that it ends, later edits mark the report, and a reload keeps them", async (t) => {
  const page = await open(t, linkTo("agents = 'random'\nrules = 'finkel'\ngames = 100"));
  await button(page, "Options of rule set 1").click();
  await page.getByLabel("Pieces", { exact: true }).fill("3");
  await button(page, "Run").click();
  await sees(report(page), "rules finkel:pieces=3");
  await page.getByLabel("rule set 1", { exact: true }).selectOption("aseb");
  await sees(page, "from before your change");
  await page.reload();
  assert.equal(await page.getByLabel("rule set 1", { exact: true }).inputValue(), "aseb");
});
