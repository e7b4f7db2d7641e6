import { useEffect, useMemo, useState } from "preact/hooks";
import { Engine, faultOf } from "../engine/engine";
import type { Fault, Game, Message, Then } from "../engine/messages";
import { useKept } from "../engine/storage";
import { useAnswer } from "../engine/useAnswer";
import { heard, type Status } from "../parts/notices";
import { useLatest } from "../parts/useLatest";
import { newGame } from "./Setup";

/** Milliseconds before an agent throws or moves, so that a person can follow it. */
const PAUSE = 700;

export const referee = new Engine();

/** The game in progress, what it looks like, and the ways to change it. */
export function useGame(isJudged: boolean) {
  const [game, setGame] = useKept("game", newGame());
  /** While stepping through the game, the number of its events that are shown. */
  const [shown, setShown] = useState<number>();
  const [status, setStatus] = useState<Status>();
  const [refusal, setRefusal] = useState<Fault>();
  const asked = useMemo(
    () => ({
      ...game,
      events: game.events.slice(0, shown),
      resigned: shown === undefined ? game.resigned : null,
      is_judged: isJudged,
    }),
    [game, shown, isJudged],
  );
  const latest = useLatest(asked);

  const listen = (message: Message) => setStatus((status) => heard(status ?? {}, message));
  const ask = (then?: Then) =>
    referee.ask("sitting", { ...asked, then }, { listen }).finally(() => setStatus(undefined));
  const { value: view, fault, isCurrent } = useAnswer(asked, ask);

  const begin = (game: Game, shown?: number) => {
    setGame(game);
    setShown(shown);
    setRefusal(undefined);
  };
  const step = (then: Then) => {
    if (!isCurrent) return;
    if (shown !== undefined && !confirm("Play on from here, and drop the rest of this game?"))
      return;
    ask(then).then(
      // A second click on the same position must not be played too.
      ({ events }) => latest.current === asked && begin({ ...game, events, resigned: null }),
      (error) => setRefusal(faultOf(error)),
    );
  };
  const isAgentsTurn = !!view && view.winner === null && game.agents[view.mover] !== null;
  useEffect(() => {
    if (!isCurrent || fault || !isAgentsTurn || shown !== undefined) return;
    const timer = setTimeout(() => step("go"), PAUSE);
    return () => clearTimeout(timer);
  }, [asked, isCurrent]);

  const show = (events: number) =>
    setShown(events < game.events.length ? Math.max(0, events) : undefined);
  return {
    game,
    view,
    shown,
    status,
    fault: refusal ?? fault,
    isCurrent,
    isAgentsTurn,
    begin,
    step,
    show,
  };
}
