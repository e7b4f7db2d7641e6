import { useMemo } from "preact/hooks";
import type { Pair } from "../engine/messages";
import { useKept } from "../engine/storage";
import { useAnswer } from "../engine/useAnswer";
import { Check, TextInput } from "../parts/fields";
import { OpenButton, type Opened } from "../parts/files";
import { counted, FaultNote, sentence, Words } from "../parts/notices";
import type { LessonProps } from "./DiceScreen";
import { type Test, Tested, tested } from "./Tested";

type Fields = Test["fields"];

const PASTED = "the pasted text";
/** The fields that take several values. */
const LISTS = ["column", "count", "where", "sheet", "sides"];
const HINTS: Pair<string>[] = [
  ["column", "The columns of rolls"],
  ["by", "The column of names"],
  ["sheet", "The sheet"],
  ["sides", "Words for sides, as in flat=1,hollow=3"],
];

/** The fields after the command's `flags`, such as `--layout table --column 2`. */
function withFlags(fields: Fields, flags: string): Fields {
  const given: Fields = {};
  for (const [, name = "", value = ""] of flags.matchAll(/--([a-z]+) (.*?)(?= --|$)/g)) {
    given[name] = LISTS.includes(name) ? [...((given[name] ?? []) as string[]), value] : value;
  }
  return { ...fields, ...given };
}

/** One way to read a file, with the counts that it gives. */
function Reading({ test, about, onPick }: { test: Test; about: string; onPick: () => void }) {
  const { value } = useAnswer(about, () => tested(test));
  return (
    <button class="reading" onClick={onPick}>
      <span>
        <Words text={sentence(about)} />
      </span>
      <span class="counts">
        {value?.rows.slice(0, 20).map((row) => (
          <span key={row.value}>
            <i style={{ height: `${4 * (row.observed ?? 0)}em` }} />
            <b>{row.value}</b>({counted(row.count)})
          </span>
        ))}
      </span>
    </button>
  );
}

export function Imported({
  dice: usual,
  lesson,
  file,
  onOpen,
}: LessonProps & { file: Opened | null; onOpen: (file: Opened | null) => void }) {
  const [dice, setDice] = useKept("dice-of-file", usual);
  // A reading that was picked for one file must not pass to the next.
  const [picked, setPicked] = useKept<{ of: string; fields: Fields }>("dice-reading", {
    of: "",
    fields: {},
  });
  const stamp = useMemo(
    () => `${file?.name} ${file?.bytes.length} ${file?.bytes.subarray(0, 200).join()}`,
    [file],
  );
  const fields = picked.of === stamp ? picked.fields : {};
  const setFields = (fields: Fields) => setPicked({ of: stamp, fields });
  const testOf = (fields: Fields): Test => ({
    fields: { ...fields, dice, log: file?.name ?? "" },
    files: file ? [[file.name, file.bytes]] : [],
  });
  const question = useMemo(() => ({}), [file, picked, dice]);
  const { value, fault } = useAnswer(question, async () =>
    file ? tested(testOf(fields)) : undefined,
  );
  const [result, readings] = [fault ? undefined : value, fault?.readings ?? []];
  const setField = (name: string, text: string) => {
    const others = Object.entries(fields).filter(([known]) => known !== name);
    setFields(withFlags(Object.fromEntries(others), text && `--${name} ${text}`));
  };
  const start = useMemo(
    () => new TextDecoder().decode(file?.bytes.subarray(0, file.name === PASTED ? undefined : 600)),
    [file],
  );
  return (
    <div class="columns lesson">
      <section class="panel" aria-label="The rolls">
        <h2>Paste your rolls</h2>
        <textarea
          aria-label="Rolls"
          rows={6}
          placeholder={"Ann: 2 1 3 2 0 2 1\nBen: 1 2 2 4 3 3 2"}
          value={file?.name === PASTED ? start : ""}
          onInput={({ currentTarget: { value } }) =>
            onOpen(value ? { name: PASTED, bytes: new TextEncoder().encode(value) } : null)
          }
        />
        <p>
          <OpenButton onOpen={onOpen}>Open a CSV file or workbook</OpenButton>{" "}
          <span class="hint">or drop it here.</span>
        </p>
        <label class="field">
          <span>The dice that were thrown</span>
          <TextInput
            value={dice}
            onChange={(dice) => setDice(dice || usual)}
            suggestions={[usual, "three-binary", "d4", "d6", "2d6", "d20", "coin"]}
          />
        </label>
        {result?.notes.map((note) => (
          <p key={note} class="read-as">
            <Words text={sentence(note)} />
          </p>
        ))}
        <FaultNote
          fault={
            readings.length ? { cause: fault?.cause ?? "", fix: "pick the right reading." } : fault
          }
        />
        {readings.length > 0 && file?.name !== PASTED && !start.includes("\0") && (
          <pre aria-label="The start of the file">{start.split("\n", 6).join("\n")}</pre>
        )}
        {readings.map(([about, flags]) => (
          <Reading
            key={stamp + flags}
            about={about}
            test={testOf(withFlags(fields, flags))}
            onPick={() => setFields(withFlags(fields, flags))}
          />
        ))}
        {Object.keys(fields).length > 0 && (
          <button class="quiet" onClick={() => setFields({})}>
            Read it another way
          </button>
        )}
        <details open={(fault && !readings.length) || undefined}>
          <summary>How to read it</summary>
          {HINTS.map(([name, hint]) => (
            <label key={name} class="field">
              <span>
                {hint} <code>--{name}</code>
              </span>
              <TextInput
                value={String(fields[name] ?? "")}
                onChange={(text) => setField(name, text)}
              />
            </label>
          ))}
          <Check
            isOn={!!fields.skip_invalid_cells}
            onChange={(isOn) => setFields({ ...fields, skip_invalid_cells: isOn })}
          >
            <span>
              Leave out cells that are no roll <code>--skip-invalid-cells</code>
            </span>
          </Check>
        </details>
      </section>
      <Tested
        result={result}
        lesson={dice === usual ? lesson : undefined}
        invitation={
          readings.length
            ? "Which reading is right? Pick one."
            : "Paste a list or a table of rolls, or open a file."
        }
      />
    </div>
  );
}
