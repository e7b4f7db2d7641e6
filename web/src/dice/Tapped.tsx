import { useEffect, useRef, useState } from "preact/hooks";
import { useKept } from "../engine/storage";
import { useAnswer } from "../engine/useAnswer";
import { Select, TextInput } from "../parts/fields";
import { save } from "../parts/files";
import { FaultNote } from "../parts/notices";
import { useLatest } from "../parts/useLatest";
import type { LessonProps } from "./DiceScreen";
import { Tested, tested } from "./Tested";

interface Pupil {
  name: string;
  rolls: number[];
}

const FILE = "class.csv";
const EMPTY: Pupil[] = [{ name: "Pupil 1", rolls: [] }];

function csv(pupils: Pupil[]): string {
  // A spreadsheet would run a name that starts like a formula.
  const cell = (name: string) => `"${name.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  return `pupil,roll\n${pupils.flatMap(({ name, rolls }) => rolls.map((roll) => `${cell(name)},${roll}\n`)).join("")}`;
}

export function Tapped({ dice, lesson }: LessonProps) {
  const [pupils, setPupils] = useKept("class", EMPTY);
  const [picked, setPicked] = useState(Infinity);
  const [clash, setClash] = useState("");
  const keypad = useRef<HTMLDivElement>(null);
  const at = Math.min(picked, pupils.length - 1);
  const { name, rolls } = pupils[at] ?? { name: "", rolls: [] };
  const hasRolls = pupils.some((pupil) => pupil.rolls.length);
  const { value: result, fault } = useAnswer(pupils, async () =>
    hasRolls
      ? tested({
          fields: {
            dice,
            log: FILE,
            text: csv(pupils),
            layout: "table",
            column: ["roll"],
            by: "pupil",
          },
        })
      : undefined,
  );
  const setRolls = (rolls: number[]) => setPupils(pupils.with(at, { name, rolls }));
  const isTaken = (name: string) =>
    pupils.some((it, place) => place !== at && it.name.toLowerCase() === name.toLowerCase());
  const rename = (name: string) => {
    setClash(isTaken(name) ? name : "");
    if (name && !isTaken(name)) setPupils(pupils.with(at, { name, rolls }));
  };
  const next = () => {
    let number = pupils.length + 1;
    while (pupils.some((it) => it.name === `Pupil ${number}`)) number++;
    setPupils([...pupils, { name: `Pupil ${number}`, rolls: [] }]);
    setPicked(pupils.length);
  };
  const type = (event: KeyboardEvent) => {
    if (!keypad.current?.checkVisibility() || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (event.target instanceof HTMLInputElement) {
      if (event.key === "Enter") keypad.current.focus();
      return;
    }
    const typed = lesson.table.find(({ value }) => String(value) === event.key);
    if (typed ?? event.key === "Backspace")
      setRolls(typed ? [...rolls, typed.value] : rolls.slice(0, -1));
  };
  const latest = useLatest(type);
  useEffect(() => {
    const listen = (event: KeyboardEvent) => latest.current(event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
  return (
    <div class="columns lesson">
      <section class="panel" aria-label="The class">
        <h2>Tap or type each roll</h2>
        <div class="row">
          <TextInput key={at} label="Name" value={name} onChange={rename} />
          <button onClick={next}>Next pupil</button>
        </div>
        {clash && (
          <FaultNote fault={{ cause: `another pupil is called ${clash}`, fix: "add an initial" }} />
        )}
        <div ref={keypad} class="buttons keypad" tabIndex={-1}>
          {lesson.table.map(({ value }) => (
            <button key={value} class="primary" onClick={() => setRolls([...rolls, value])}>
              {value}
            </button>
          ))}
        </div>
        <p class="tapped">{rolls.join(" ") || "No rolls yet."}</p>
        <button class="quiet" disabled={!rolls.length} onClick={() => setRolls(rolls.slice(0, -1))}>
          Take back the last roll
        </button>
        <label class="field">
          <span>The class</span>
          <Select
            value={String(at)}
            onChange={(at) => setPicked(Number(at))}
            choices={pupils.map((it, at) => [String(at), `${it.name}: ${it.rolls.length} rolls`])}
          />
        </label>
        <div class="buttons">
          <button disabled={!hasRolls} onClick={() => save(FILE, `\ufeff${csv(pupils)}`)}>
            Save the rolls
          </button>
          <button onClick={() => confirm("Delete all of this class's rolls?") && setPupils(EMPTY)}>
            New class
          </button>
        </div>
        <FaultNote fault={fault} />
      </section>
      <Tested
        result={fault ? undefined : result}
        lesson={lesson}
        invitation="Throw four real dice, count the white tips, and tap that number."
      />
    </div>
  );
}
