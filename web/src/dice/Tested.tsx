// Testing rolls, wherever they come from, and showing the result.

import { useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import type { DiceRow, Files, Message, Requests, Throws } from "../engine/messages";
import { useAnswer } from "../engine/useAnswer";
import { FaultNote, Findings, Warnings } from "../parts/notices";
import { Report } from "../parts/Report";
import { Bars } from "./Bars";

export const tester = new Engine();

export interface Test {
  fields: Requests["dice"][0];
  files?: Files;
}

export interface Result {
  test: Test;
  findings: string[];
  rows: DiceRow[];
  notes: string[];
  warnings: string[];
}

export async function tested(test: Test, engine = tester): Promise<Result> {
  const [notes, warnings]: [string[], string[]] = [[], []];
  const listen = ({ note, warning }: Message) =>
    note ? notes.push(note) : warning && warnings.push(warning);
  const [findings, rows] = await Promise.all([
    engine.ask("dice", test.fields, { files: test.files, listen }),
    engine.ask("rows", { table: "dice" }),
  ]);
  // The first source is all the rolls together.
  return {
    test,
    findings,
    rows: rows.filter((row) => row.source === rows[0]?.source),
    notes,
    warnings,
  };
}

const reporter = new Engine();

function FullReport({ test }: { test: Test }) {
  const { value: page, fault } = useAnswer(test, () =>
    tested(test, reporter).then(() => reporter.ask("page", {})),
  );
  return fault ? (
    <FaultNote fault={fault} />
  ) : page ? (
    <Report page={page} engine={reporter} />
  ) : (
    <p class="waiting">Drawing…</p>
  );
}

/** With no result, it shows the table alone. */
export function Tested({
  result,
  lesson,
  invitation,
}: {
  result?: Result;
  lesson?: Throws;
  invitation: string;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <section class="results" aria-label="Results">
      <div class="verdict" aria-live="polite">
        {result ? <Findings all={result.findings} /> : <p class="findings">{invitation}</p>}
      </div>
      <Warnings all={result?.warnings ?? []} />
      <Bars bars={result?.rows ?? lesson?.table ?? []} ways={lesson?.ways} />
      {result && (
        <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>The full report</summary>
          {isOpen && <FullReport test={result.test} />}
        </details>
      )}
    </section>
  );
}
