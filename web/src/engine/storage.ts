// What survives a reload. The format's version is in the database's name, so another version's is left alone.

import { createStore, entries, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";

const NAME = "urlab-format-1";
const store = createStore(NAME, "kept");
const otherTabs = new BroadcastChannel(NAME);

/** False if the browser refuses to store anything. */
export let canKeep = true;
const refused = () => {
  canKeep = false;
  dispatchEvent(new Event("kept"));
  return [];
};
export const kept = new Map<string, unknown>(
  await Promise.resolve()
    .then(() => entries<string, unknown>(store))
    .catch(refused),
);

function note(name: string, value: unknown): void {
  kept.set(name, value);
  dispatchEvent(new Event("kept"));
}

// Otherwise a second tab would put back an older copy of a class's rolls.
otherTabs.onmessage = ({ data }: MessageEvent<[string, unknown]>) => note(...data);

export function keep(name: string, value: unknown): void {
  note(name, value);
  otherTabs.postMessage([name, value]);
  Promise.resolve()
    .then(() => set(name, value, store))
    .catch(refused);
}

/** Like `useState`, for a value that is kept. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [, refresh] = useState({});
  const [first] = useState(initial);
  useEffect(() => {
    const changed = () => refresh({});
    addEventListener("kept", changed);
    return () => removeEventListener("kept", changed);
  }, []);
  return [kept.has(name) ? (kept.get(name) as T) : first, (value) => keep(name, value)];
}
