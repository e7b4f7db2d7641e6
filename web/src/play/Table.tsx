// The board with its pieces, and each player's tray.

import type { ComponentChildren } from "preact";
import type { BoardPlan, Choice, Pair, Seat, View } from "../engine/messages";
import { Board, type Look, stepsOn } from "../parts/Board";
import { Piece } from "../parts/motifs";

export const SEATS = [0, 1] as const;

/** The pieces on a square, drawn and in words. */
export function standing(
  board: BoardPlan,
  sides: Pair<number[]>,
  names: Pair<string>,
  square: string,
): Look {
  const here = SEATS.flatMap((seat) =>
    sides[seat].flatMap((step, piece) =>
      board.routes[seat][step - 1] === square
        ? [{ seat, step, bird: board.birds[piece]?.name }]
        : [],
    ),
  );
  if (here.length === 0) return {};
  const isPile = here.length > 2;
  return {
    label: here
      .map(({ seat, step, bird }) => `${names[seat]}'s ${bird ?? "piece"} on ${step}`)
      .join(", "),
    content: (
      <span class="standing">
        {here.slice(0, isPile ? 1 : 2).map((it, at) => (
          <Piece key={at} seat={it.seat} bird={it.bird} />
        ))}
        {isPile && <b class="pile">{here.length}</b>}
      </span>
    ),
  };
}

interface Props {
  view: View;
  names: Pair<string>;
  roles: Pair<string>;
  /** Those that the user may choose. */
  options: Choice[];
  onChoose: (choice: Choice) => void;
}

function Tray({ seat, view, names, roles, options, onChoose }: Props & { seat: Seat }) {
  const [{ pieces, purse, value }, { birds, routes }] = [view.sides[seat], view.board];
  const on = (step: number, draw: (piece: number) => ComponentChildren) =>
    pieces.map((at, piece) => at === step && draw(piece));
  const off = routes[seat].length + 1;
  const waiting = (piece: number) => {
    const isNext = (it: Choice) =>
      birds.length ? it.action === piece : piece === pieces.lastIndexOf(0);
    const [choice, bird] = [
      options.find((it) => seat === view.mover && it.from === 0 && isNext(it)),
      birds[piece],
    ];
    const drawn = (
      <>
        <Piece seat={seat} bird={bird?.name} />
        {bird && <small title={`The ${bird.name} enters with a ${bird.throw}`}>{bird.throw}</small>}
      </>
    );
    return choice ? (
      <button
        key={piece}
        class="held movable"
        aria-label={choice.name}
        onClick={() => onChoose(choice)}
      >
        {drawn}
      </button>
    ) : (
      <span key={piece} class="held">
        {drawn}
      </span>
    );
  };
  const count = (step: number) => pieces.filter((at) => at === step).length;
  return (
    <div class={view.mover === seat && view.winner === null ? "tray to-move" : "tray"}>
      <div class="who">
        <b>{names[seat]}</b> <small>{roles[seat]}</small>
        {purse !== null && <span class="purse">{purse} counters</span>}
        {value && (
          <span class="worth">
            {view.objective === "race" ? `${value} to win` : `expects to lead by ${value}`}
          </span>
        )}
      </div>
      <div class="heap" role="group" aria-label={`${count(0)} waiting`}>
        {on(0, waiting)}
      </div>
      <div class="heap home">
        <small>{count(off)} home</small>
        {on(off, (piece) => (
          <Piece key={piece} seat={seat} bird={birds[piece]?.name} />
        ))}
      </div>
    </div>
  );
}

export function Table(props: Props) {
  const { view, names, options, onChoose } = props;
  const { board, mover } = view;
  const last = view.rolls.find((roll) => roll.to !== null);
  const at = (seat: Seat, step: number | null) => board.routes[seat][(step ?? 0) - 1];
  const look = (square: string): Look => {
    const [leaving, landing] = [
      options.filter((it) => at(mover, it.from) === square),
      options.filter((it) => at(mover, it.to) === square),
    ];
    // Two birds on one square are told apart in the list of moves.
    const [choice, other] = leaving.length ? leaving : landing;
    const here = standing(board, [view.sides[0].pieces, view.sides[1].pieces], names, square);
    const steps = (seat: Seat) => stepsOn(board.routes[seat], square).join(", ");
    const states = {
      movable: leaving.length,
      target: landing.length,
      arrived: last && at(last.seat, last.to) === square,
    };
    return {
      ...here,
      number: steps(mover) || steps(mover ? 0 : 1),
      state: Object.entries(states)
        .flatMap(([name, isOn]) => (isOn ? [name] : []))
        .join(" "),
      ...(choice && !other && { label: choice.name, onClick: () => onChoose(choice) }),
    };
  };
  return (
    <div class="table">
      <Tray seat={1} {...props} />
      <Board squares={board.routes.flat()} rosettes={board.rosettes} look={look} />
      <Tray seat={0} {...props} />
      {view.pool !== null && (
        <p class="pool">
          {view.pool} counters in the pool. A waiting bird enters with the throw that is written
          under it.
        </p>
      )}
    </div>
  );
}
