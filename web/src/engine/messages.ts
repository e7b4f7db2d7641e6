// The requests of src/web/desk.rs, and their answers.

export type Pair<T> = [T, T];
export type Seat = 0 | 1;
export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Iterable<[string, Bytes | string]>;

export interface Fault {
  cause: string;
  fix?: string | null;
  /** An excerpt of the file. */
  place?: string | null;
  /** The option at fault. */
  key?: string | null;
  /** The keys and indices that lead to it in an experiment. */
  path?: string[] | null;
  /** Each way to read a log, and its flags. */
  readings?: Pair<string>[];
}

export interface Progress {
  done: number;
  total: number;
  unit: string;
  stage: string;
}

/** What a worker says. A `file` comes with its `bytes`. */
export interface Message {
  answer?: unknown;
  fault?: Fault;
  panic?: string;
  note?: string;
  warning?: string;
  progress?: Progress;
  file?: string;
  bytes: Bytes;
}

export interface Key {
  name: string;
  help: string;
  takes: string;
  default: string;
  value: string;
  names: string[];
  is_closed: boolean;
}

export interface Catalogue {
  rules: Pair<string>[];
  agents: Pair<string>[];
  settings: Key[];
  keys: string[];
  measures: Pair<string>[];
  version: string;
}

/** Squares have names such as `M4`. A route starts at step 1. */
export interface BoardPlan {
  routes: Pair<string[]>;
  rosettes: string[];
  birds: { name: string; throw: number }[];
}

export interface Described {
  spec: string;
  keys: Key[];
  board: BoardPlan | null;
  fault: Fault | null;
}

export type Branch = string | Branch[] | Tree;
export interface Tree {
  [key: string]: Branch | undefined;
}

export interface Checked {
  text: string;
  tree: Tree | null;
  plan?: string;
  fault?: Fault;
}

export interface Throw {
  value: number;
  /** Empty unless the dice have two sides. */
  marks: boolean[];
}

export interface Throws {
  last: Throw[];
  table: { value: number; expected: number }[];
  ways: [number, boolean[][]][] | null;
  needed: { rolls: number; text: string } | null;
}

export interface DiceRow {
  source: string;
  value: number;
  last_value?: number | null;
  expected: number;
  count: number;
  observed: number | null;
  low: number | null;
  high: number | null;
}

export type GameEvent = { throw: number } | { act: number };

export interface Recorded {
  rules: string;
  position: string | null;
  names: Pair<string>;
  events: GameEvent[];
  resigned: Seat | null;
}

export interface Game extends Recorded {
  agents: Pair<string | null>;
  seed: number;
}

export type Then = "go" | "undo" | { act: number };

export interface Choice {
  action: number;
  name: string;
  from: number | null;
  to: number | null;
  value: string | null;
  is_best: boolean | null;
}

export interface Side {
  pieces: number[];
  purse: number | null;
  value: string | null;
}

export interface View {
  events: GameEvent[];
  position: string | null;
  board: BoardPlan;
  sides: Pair<Side>;
  pool: number | null;
  mover: Seat;
  winner: Seat | null;
  options: Choice[];
  /** The latest first. */
  rolls: (Throw & { seat: Seat; story: string; from: number | null; to: number | null })[];
  can_undo: boolean;
  mistake: { seat: Seat; played: Pair<string>; best: Pair<string> } | null;
  objective: "race" | "counters";
  judge: "perfect" | "learned";
  record: string;
}

type Nothing = Record<string, never>;
type Findings = string[];

/** Each kind of request: what it is given, and what it answers. */
export interface Requests {
  catalogue: [Nothing, Catalogue];
  describe: [{ of: "rules" | "agents"; spec: string; set?: Pair<string>[] }, Described];
  form: [{ tree?: Tree }, Checked];
  play: [{ shard: string; folder: string }, number];
  throws: [{ dice: string; against: string; seed: number; rolls: number }, Throws];
  sitting: [Game & { then?: Then; sides?: Pair<number[]>; is_judged?: boolean }, View];
  recorded: [{ file: string }, Recorded];
  merge: [{ shards: string[] }, Findings];
  glimpse: [{ shards: string[]; is_stopped: boolean }, Findings];
  dice: [Record<string, string | string[] | boolean>, Findings];
  review: [{ files: string[]; judge: string; objective: string }, Findings];
  page: [Nothing, string];
  rows: [{ table: "dice" }, DiceRow[]];
  chart: [{ width: number }, string | null];
  archive: [Nothing, null];
}
