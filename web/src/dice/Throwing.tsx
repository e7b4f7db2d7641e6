import { useState } from "preact/hooks";
import { useAnswer } from "../engine/useAnswer";
import { Thrown } from "../parts/motifs";
import { counted, FaultNote } from "../parts/notices";
import { newSeed } from "../parts/seed";
import type { LessonProps } from "./DiceScreen";
import { Tested, tested, tester } from "./Tested";

const AMOUNTS = [1, 10, 100, 1000, 1_000_000];

export function Throwing({ dice: against, lesson }: LessonProps) {
  const [state, setState] = useState(() => ({
    markChance: 50,
    seed: newSeed(),
    rolls: 0,
    latest: 0,
  }));
  const { markChance, seed, rolls } = state;
  const dice = markChance === 50 ? against : `${against}:mark_chance=${markChance}%`;
  const { value, fault } = useAnswer(state, async () => ({
    state,
    throws: await tester.ask("throws", { dice, against, seed, rolls }),
    result: rolls
      ? await tested({ fields: { dice, against, seed: String(seed), rolls: String(rolls) } })
      : undefined,
  }));
  const add = (latest: number) => setState((it) => ({ ...it, rolls: it.rolls + latest, latest }));
  const restart = (markChance: number, rolls = 0) =>
    setState({ markChance, seed: newSeed(), rolls, latest: rolls });
  const [last, needed] = [
    value?.throws.last.slice(-value.state.latest) ?? [],
    value?.throws.needed,
  ];
  return (
    <div class="columns lesson">
      <section class="panel" aria-label="Throwing">
        <h2>Throw four dice</h2>
        <div class="buttons amounts">
          {AMOUNTS.map((amount) => (
            <button
              key={amount}
              class={amount === 1 ? "primary" : ""}
              aria-label={`Throw ${counted(amount)}`}
              onClick={() => add(amount)}
            >
              {counted(amount)}
            </button>
          ))}
        </div>
        <div
          key={value?.state.rolls}
          class={last.length > 1 ? "tray-of-dice several" : "tray-of-dice"}
        >
          {last.length ? (
            last.map((it, at) => <Thrown key={at} {...it} />)
          ) : (
            <p class="hint">The roll is the number of white tips.</p>
          )}
        </div>
        <button class="quiet" disabled={!rolls} onClick={() => restart(markChance)}>
          Start again
        </button>
        <h2>Load the dice</h2>
        <label class="field">
          <span>
            Each shows a white tip {markChance}% of the time{markChance === 50 && ", which is fair"}
          </span>
          <input
            type="range"
            min={30}
            max={70}
            value={markChance}
            onInput={(event) => restart(event.currentTarget.valueAsNumber)}
          />
        </label>
        {needed && (
          <>
            <p>{needed.text}</p>
            <button onClick={() => restart(markChance, needed.rolls)}>
              Try {counted(needed.rolls)} rolls
            </button>
          </>
        )}
        <FaultNote fault={fault} />
      </section>
      <Tested
        result={value?.result}
        lesson={lesson}
        invitation="Throw the dice. Will the bars settle where they are expected?"
      />
    </div>
  );
}
