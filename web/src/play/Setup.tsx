import { useEffect, useRef, useState } from "preact/hooks";
import { clerk } from "../engine/engine";
import type { Game, Pair, Seat, View } from "../engine/messages";
import { useAnswer } from "../engine/useAnswer";
import { Board, stepsOn } from "../parts/Board";
import { TextInput } from "../parts/fields";
import { Piece } from "../parts/motifs";
import { FaultNote } from "../parts/notices";
import { newSeed } from "../parts/seed";
import { SpecEditor } from "../parts/SpecEditor";
import { useSettled } from "../parts/useLatest";
import { SEATS, standing } from "./Table";

const NAMES: Pair<string> = ["Light", "Dark"];
const PERSON: Pair<string> = ["", "a person"];

export function newGame(rules = "finkel", agents: Game["agents"] = [null, "learned"]): Game {
  return {
    rules,
    agents,
    names: NAMES,
    position: null,
    seed: newSeed(),
    events: [],
    resigned: null,
  };
}

/** Choose a piece, then its place. */
function Placing({
  view,
  sides,
  onChange,
}: {
  view: View;
  sides: Pair<number[]>;
  onChange: (sides: Pair<number[]>) => void;
}) {
  const [[seat, piece], pick] = useState<[Seat, number]>([0, 0]);
  const { board } = view;
  const off = board.routes[0].length + 1;
  const put = (step: number) =>
    piece < sides[seat].length &&
    onChange(sides.with(seat, sides[seat].with(piece, step)) as Pair<number[]>);
  const place = (step: number) => (step === 0 ? "hand" : step === off ? "home" : step);
  const look = (square: string) => {
    const steps = stepsOn(board.routes[seat], square);
    // Where a route passes twice, a second click gives the later step.
    const step = steps[(steps.indexOf(sides[seat][piece] ?? 0) + 1) % steps.length];
    return {
      label: `Step ${step}`,
      ...standing(board, sides, NAMES, square),
      number: steps.join(", "),
      onClick: step ? () => put(step) : undefined,
    };
  };
  return (
    <>
      <p class="hint">Choose a piece, then a square. Light is about to throw.</p>
      {SEATS.map((side) => (
        <div key={side} class="heap">
          {sides[side].map((step, at) => (
            <button
              key={at}
              class="held"
              aria-pressed={side === seat && at === piece}
              aria-label={`${NAMES[side]}'s ${board.birds[at]?.name ?? `piece ${at + 1}`}, ${place(step)}`}
              onClick={() => pick([side, at])}
            >
              <Piece seat={side} bird={board.birds[at]?.name} />
              <small>{place(step)}</small>
            </button>
          ))}
        </div>
      ))}
      <Board squares={board.routes.flat()} rosettes={board.rosettes} look={look} />
      <div class="buttons">
        <button onClick={() => put(0)}>Put it in the hand</button>
        <button onClick={() => put(off)}>Put it home</button>
      </div>
    </>
  );
}

/** A dialog that ends with a new game, or with none. */
export function Setup({ earlier, onClose }: { earlier: Game; onClose: (game?: Game) => void }) {
  const [draft, setDraft] = useState<Game & { sides?: Pair<number[]> }>(() =>
    newGame(earlier.rules, earlier.agents),
  );
  const { value: view, fault } = useAnswer(draft, () => clerk.ask("sitting", draft));
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const { sides, ...game } = draft;
  const settled = useSettled(draft);
  const start = async () => {
    const { sides, ...game } = await settled();
    const { position } = await clerk.ask("sitting", { ...game, sides });
    onClose({ ...game, position });
  };
  return (
    <dialog
      ref={dialog}
      aria-label="New game"
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <h2>New game</h2>
      <fieldset>
        <legend>Rules</legend>
        <SpecEditor
          of="rules"
          label="the rules"
          spec={game.rules}
          onChange={(rules) => setDraft({ ...game, rules, position: null })}
        />
      </fieldset>
      {SEATS.map((seat) => (
        <fieldset key={seat}>
          <legend>
            {NAMES[seat]}
            {seat === 0 && ", who starts"}
          </legend>
          <SpecEditor
            of="agents"
            label={NAMES[seat]}
            own={[PERSON]}
            spec={game.agents[seat] ?? ""}
            onChange={(spec) =>
              setDraft({ ...draft, agents: game.agents.with(seat, spec || null) as Game["agents"] })
            }
          />
        </fieldset>
      ))}
      <details>
        <summary>Set up a position</summary>
        {view && (
          <Placing
            view={view}
            sides={sides ?? [view.sides[0].pieces, view.sides[1].pieces]}
            onChange={(sides) => setDraft({ ...draft, sides })}
          />
        )}
        <label class="field">
          <span>Or type it, as in 0,0,8/5,13</span>
          <TextInput
            value={(sides ? view?.position : game.position) ?? ""}
            onChange={(text) => setDraft({ ...game, position: text || null })}
          />
        </label>
      </details>
      <FaultNote fault={fault} />
      <div class="buttons">
        <button
          class="primary"
          onClick={() =>
            void start().catch(() => dialog.current?.querySelector(".fault")?.scrollIntoView())
          }
        >
          Start
        </button>
        <button onClick={() => onClose()}>Cancel</button>
      </div>
    </dialog>
  );
}
