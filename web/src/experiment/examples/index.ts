import agents from "./agents.toml";
import extraRoll from "./extra-roll.toml";
import firstMove from "./first-move.toml";
import pieces from "./pieces.toml";
import search from "./search.toml";

/** Each takes a few seconds, and so is run as soon as it is chosen. */
export const EXAMPLES = new Map([
  ["Does moving first help?", firstMove],
  ["Which way of playing is best?", agents],
  ["What does the extra roll change?", extraRoll],
  ["How long is a game with fewer pieces?", pieces],
  ["Search for the best short game", search],
]);

export const BLANK = 'title = "My experiment"\nrules = ["finkel"]\nagents = ["greedy", "random"]\n';
