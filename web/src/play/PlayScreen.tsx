import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clerk, faultOf } from "../engine/engine";
import type { Fault, Message, Pair, View } from "../engine/messages";
import { useKept } from "../engine/storage";
import { Check } from "../parts/fields";
import { OpenButton, type Opened, save } from "../parts/files";
import { Thrown } from "../parts/motifs";
import { FaultNote, Warnings, Working } from "../parts/notices";
import { RECORD, Review } from "./Review";
import { newGame, Setup } from "./Setup";
import { Table } from "./Table";
import { referee, useGame } from "./useGame";

function Mistake({ mistake, names }: { mistake: View["mistake"]; names: Pair<string> }) {
  if (!mistake) return null;
  const { seat, played, best } = mistake;
  return (
    <p class="warning">
      <b>{names[seat]}'s last move was a mistake.</b> “{played[0]}” gave {played[1]}, and “{best[0]}
      ” {best[1]}.
    </p>
  );
}

export function PlayScreen() {
  const [help, setHelp] = useKept("help", { values: false, mistakes: false });
  const { game, view, shown, status, fault, isCurrent, isAgentsTurn, begin, step, show } = useGame(
    help.values || help.mistakes,
  );
  const [isSettingUp, setSettingUp] = useState(false);
  const [reviewed, setReviewed] = useState<string>();
  const [opening, setOpening] = useState<{ fault?: Fault; warning?: string }>({});
  const turn = useRef<HTMLDivElement>(null);
  const review = useRef<HTMLDivElement>(null);
  useEffect(() => void (reviewed && review.current?.scrollIntoView()), [reviewed]);
  useEffect(() => setOpening(({ warning }) => ({ warning })), [game]);
  const isPlayingByKeys = useRef(false);
  // The button that was pressed has gone, so the keyboard goes on from the next.
  useLayoutEffect(() => {
    if (isPlayingByKeys.current && document.activeElement === document.body)
      turn.current?.querySelector("button")?.focus({ preventScroll: true });
  });

  const mayReplace = () =>
    !game.events.length || view?.winner != null || confirm("Give up the game in progress?");
  const open = ({ name, bytes }: Opened) => {
    setOpening({});
    const listen = ({ warning }: Message) => warning && setOpening({ warning });
    clerk.ask("recorded", { file: name }, { files: [[name, bytes]], listen }).then(
      (recorded) => mayReplace() && begin({ ...newGame(), ...recorded, agents: [null, null] }, 0),
      (error) => setOpening({ fault: faultOf(error) }),
    );
  };
  const { names, agents, events } = game;
  const role = (agent: string | null) => agent ?? (agents.some(Boolean) ? "you" : "");
  const options = view && !isAgentsTurn && view.winner === null ? view.options : [];
  const at = shown ?? events.length;
  const [roll] = view?.rolls ?? [];
  return (
    <>
      <div class="game" aria-busy={!isCurrent}>
        {view && (
          <Table
            view={help.values ? view : withoutValues(view)}
            names={names}
            roles={[role(agents[0]), role(agents[1])]}
            options={options}
            onChoose={({ action }) => step({ act: action })}
          />
        )}
        <section class="panel" aria-label="The turn">
          <div class="last-roll" aria-live="polite">
            {roll && <Thrown key={view?.events.filter((it) => "throw" in it).length} {...roll} />}
            <p>
              {roll
                ? `${names[roll.seat]} ${roll.story}.`
                : `${names[0]} starts. Take all your pieces along the numbered squares and off the board. Land on the other's pieces to send them back.`}
            </p>
          </div>
          <div
            ref={turn}
            class="turn"
            onKeyDown={() => (isPlayingByKeys.current = true)}
            onPointerDown={() => (isPlayingByKeys.current = false)}
          >
            {view && view.winner !== null && (
              <h2>
                {names[view.winner]} wins{view.pool !== null && " the race"}
              </h2>
            )}
            {view && view.winner !== null && (
              <div class="buttons">
                {roll && (
                  <button class="primary" onClick={() => review.current?.scrollIntoView()}>
                    See the review
                  </button>
                )}
                <button onClick={() => setSettingUp(true)}>Play again</button>
              </div>
            )}
            {shown !== undefined && (
              <button class="primary" onClick={() => show(at + 1)}>
                Next
              </button>
            )}
            {view?.winner === null &&
              !options.length &&
              (shown !== undefined ? (
                <button onClick={() => step("go")}>Play on from here</button>
              ) : isAgentsTurn ? (
                <p class="hint">{names[view.mover]} is playing…</p>
              ) : (
                <button class="primary" onClick={() => step("go")}>
                  Throw for {names[view.mover]}
                </button>
              ))}
            {options.map(({ action, name, value, is_best }) => (
              <button key={action} class="choice" onClick={() => step({ act: action })}>
                <span>{name}</span>
                {help.values && (
                  <b>
                    {is_best && options.length > 1 && "best: "}
                    {value}
                  </b>
                )}
              </button>
            ))}
          </div>
          {status?.note && <Working status={status} />}
          {help.mistakes && view && <Mistake mistake={view.mistake} names={names} />}
          <FaultNote fault={opening.fault ?? fault} />
          <Warnings all={opening.warning ? [opening.warning] : []} />
        </section>
        <section class="controls" aria-label="The game">
          <div class="buttons">
            <button onClick={() => setSettingUp(true)}>New game</button>
            <button disabled={!view?.can_undo} onClick={() => step("undo")}>
              Undo
            </button>
            <button disabled={!roll} onClick={() => setReviewed(view?.record)}>
              Review
            </button>
            <OpenButton onOpen={open}>Open a game</OpenButton>
            <button
              disabled={!events.length}
              onClick={() =>
                void clerk.ask("sitting", game).then(({ record }) => save(RECORD, record))
              }
            >
              Save the game
            </button>
          </div>
          <div class="buttons">
            <Check isOn={help.values} onChange={(values) => setHelp({ ...help, values })}>
              Show each move's value
            </Check>
            <Check isOn={help.mistakes} onChange={(mistakes) => setHelp({ ...help, mistakes })}>
              Point out mistakes
            </Check>
          </div>
          {view && (help.values || help.mistakes) && (
            <p class="hint">
              A value is {view.objective === "race" ? "the chance to win" : "the expected lead"}{" "}
              with best play.{" "}
              {view.judge === "perfect" ? "It is exact." : "It is a trained net's estimate."}
            </p>
          )}
          {events.length > 0 && (
            <div class="row">
              <button aria-label="Step back" onClick={() => show(at - 1)}>
                ◀
              </button>
              <input
                type="range"
                aria-label="Step through the game"
                min={0}
                max={events.length}
                value={at}
                onInput={(event) => show(event.currentTarget.valueAsNumber)}
              />
              <button aria-label="Step forward" onClick={() => show(at + 1)}>
                ▶
              </button>
            </div>
          )}
          <p class="hint">
            Rules: <code>{game.rules}</code>
          </p>
        </section>
        <ol class="story" aria-label="Earlier rolls">
          {view?.rolls.slice(1).map((it, at) => (
            <li key={at}>
              {names[it.seat]} {it.story}.
            </li>
          ))}
        </ol>
      </div>
      <div ref={review} class="review">
        {view && roll && (view.winner !== null || reviewed === view.record) && (
          <Review view={view} />
        )}
      </div>
      {isSettingUp && (
        <Setup
          earlier={game}
          onClose={(game) => {
            setSettingUp(false);
            isPlayingByKeys.current = true;
            if (!game) return;
            referee.stop();
            setOpening({});
            begin(game);
          }}
        />
      )}
    </>
  );
}

function withoutValues(view: View): View {
  return {
    ...view,
    sides: [
      { ...view.sides[0], value: null },
      { ...view.sides[1], value: null },
    ],
  };
}
