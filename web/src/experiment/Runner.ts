// Plays an experiment as the command's shards would, one on each core, and merges them.

import { Engine, faultOf } from "../engine/engine";
import type { Bytes, Fault, Files, Message } from "../engine/messages";
import { heard, type Status } from "../parts/notices";
import type { Shown } from "../parts/Report";

export const FILE = "experiment.toml";
const MOST_WORKERS = 16;
const CHART_WIDTH = 760;

const folderOf = (worker: number) => `run/${worker + 1}`;

export interface RunState {
  /** The experiment that the rest is about. */
  text?: string;
  /** Only while it runs. */
  status?: Status;
  glimpse?: { findings: string[]; chart: string | null };
  report?: Shown;
  warnings: string[];
  fault?: Fault;
  isStopped?: boolean;
}

export class Runner {
  #players = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) },
    () => new Engine(),
  );
  #shards = this.#players.map((_, at) => folderOf(at));
  #reporter = new Engine();
  /** The checkpoints and shards of this text. A run goes on from them. */
  #files = new Map<string, Bytes>();
  #text = "";
  #state: RunState = { warnings: [] };
  #running = Promise.resolve();
  #isGlimpsing = false;

  constructor(private readonly show: (state: RunState) => void) {}

  run(text: string): void {
    this.stop();
    this.#running = this.#running.then(() => this.#run(text));
  }

  stop(): void {
    for (const engine of [...this.#players, this.#reporter]) engine.stop();
  }

  /** Takes away results that would pass for those of another experiment. */
  clear(): void {
    this.stop();
    this.#running = this.#running.then(() => this.show((this.#state = { warnings: [] })));
  }

  #update(change: Partial<RunState>): void {
    this.show((this.#state = { ...this.#state, ...change }));
  }

  #given(folder = ""): Files {
    return [[FILE, this.#text], ...[...this.#files].filter(([name]) => name.startsWith(folder))];
  }

  async #run(text: string): Promise<void> {
    if (text !== this.#text) this.#files.clear();
    this.#text = text;
    this.show((this.#state = { text, status: {}, warnings: [] }));
    try {
      const statuses = this.#players.map((): Status => ({}));
      const play = (engine: Engine, at: number) => {
        const fields = { shard: `${at + 1}/${statuses.length}`, folder: folderOf(at) };
        return engine.ask("play", fields, {
          files: this.#given(`${fields.folder}/`),
          listen: (it) => this.#hear(it, statuses, at),
        });
      };
      await Promise.all(this.#players.map(play));
      // It has the solved tables, which a search goes on to use.
      const [engine = this.#reporter] = this.#players;
      const merging = [{}];
      await engine.ask(
        "merge",
        { shards: this.#shards },
        { files: this.#given(), listen: (it) => this.#hear(it, merging, 0) },
      );
      this.#update({ report: { page: await engine.ask("page", {}), engine } });
    } catch (error) {
      this.stop();
      const fault = faultOf(error);
      this.#update({ fault, isStopped: !fault });
      if (!fault)
        await this.#reportWhatWasPlayed().catch((error) => this.#update({ fault: faultOf(error) }));
    }
    this.#update({ status: undefined, glimpse: undefined });
  }

  async #reportWhatWasPlayed(): Promise<void> {
    if (![...this.#files.keys()].some(isCheckpoint)) return;
    const engine = this.#reporter;
    await engine.ask(
      "glimpse",
      { shards: this.#shards, is_stopped: true },
      { files: this.#given() },
    );
    this.#update({ report: { page: await engine.ask("page", {}), engine } });
  }

  #hear(message: Message, statuses: Status[], at: number): void {
    const { file, bytes, warning } = message;
    if (file) this.#files.set(file, bytes);
    if (file && isCheckpoint(file)) void this.#glimpse();
    if (warning) this.#update({ warnings: [...this.#state.warnings, warning] });
    const own = (statuses[at] = heard(statuses[at] ?? {}, message));
    // Each worker trains and solves the same things for itself, and only the rest is shared out.
    const alike = own.note
      ? [own]
      : statuses.filter((it) => !it.note && it.progress?.unit === own.progress?.unit);
    const sum = (part: "done" | "total") =>
      alike.reduce((sum, it) => sum + (it.progress?.[part] ?? 0), 0);
    this.#update({
      status: {
        ...own,
        progress: own.progress && { ...own.progress, done: sum("done"), total: sum("total") },
      },
    });
  }

  async #glimpse(): Promise<void> {
    if (this.#isGlimpsing) return;
    this.#isGlimpsing = true;
    try {
      const files = [...this.#given()].filter(([name]) => name === FILE || isCheckpoint(name));
      const findings = await this.#reporter.ask(
        "glimpse",
        { shards: this.#shards, is_stopped: false },
        { files },
      );
      const chart = await this.#reporter.ask("chart", {
        width: Math.min(CHART_WIDTH, innerWidth - 24),
      });
      if (this.#state.status) this.#update({ glimpse: { findings, chart } });
    } catch {
      // The run itself says what is wrong.
    }
    this.#isGlimpsing = false;
  }
}

function isCheckpoint(name: string): boolean {
  return name.startsWith("run/") && name.endsWith("/checkpoint.jsonl");
}
