import { useEffect, useRef, useState } from "preact/hooks";
import { faultOf } from "./engine";
import type { Fault } from "./messages";

interface Answer<T> {
  /** The latest that came, which may be to an earlier question. */
  value?: T;
  fault?: Fault;
  /** The value or the fault belongs to the present question. */
  isCurrent: boolean;
}

/** Does `work` whenever `question` changes. Questions that are outdated before their turn are skipped. */
export function useAnswer<T>(question: unknown, work: () => Promise<T>): Answer<T> {
  const [state, setState] = useState<{ value?: T; fault?: Fault; question?: unknown }>({});
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    turn.current = turn.current.then(async () => {
      try {
        if (isWanted) setState({ value: await work(), question });
      } catch (error) {
        setState(({ value }) => ({ value, fault: faultOf(error), question }));
      }
    });
    return () => (isWanted = false);
  }, [question]);
  return { ...state, isCurrent: state.question === question };
}
