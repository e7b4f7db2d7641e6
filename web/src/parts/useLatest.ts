import { useRef } from "preact/hooks";
import { clerk } from "../engine/engine";

/** A value as of the latest rendering, for work that ends later than it began. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Gives the value once the forms have taken in every edit. One click can both end an edit and use it. */
export function useSettled<T>(value: T): () => Promise<T> {
  const latest = useLatest(value);
  return async () => {
    // The clerk answers in order.
    await clerk.ask("catalogue", {});
    await new Promise((resolve) => setTimeout(resolve));
    return latest.current;
  };
}
