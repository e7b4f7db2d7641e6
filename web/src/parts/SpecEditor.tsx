import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { catalogue, clerk, faultOf } from "../engine/engine";
import type { Fault, Pair } from "../engine/messages";
import { useAnswer } from "../engine/useAnswer";
import { Board, stepsOn } from "./Board";
import { BoardDrawer } from "./BoardDrawer";
import { KeyField, Select } from "./fields";
import { FaultNote, sentence, Words } from "./notices";
import { useLatest } from "./useLatest";

interface Props {
  of: "rules" | "agents";
  label: string;
  spec: string;
  onChange: (spec: string) => void;
  /** Further names, which are not built in. */
  own?: (string | Pair<string>)[];
  fault?: Fault;
  children?: ComponentChildren;
}

/** A rule set or an agent: its name, and a field for each key that it declares. */
export function SpecEditor({ of, label, spec, onChange, own = [], fault, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [isDrawing, setDrawing] = useState(false);
  const [refusal, setRefusal] = useState<Fault>();
  const [name = "", ...options] = spec.split(":");
  const about = own.includes(name)
    ? undefined
    : catalogue[of].find(([known]) => known === name)?.[1];
  const { value: described } = useAnswer(spec, async () =>
    about ? clerk.ask("describe", { of, spec }) : undefined,
  );
  const change = useLatest(onChange);
  const set = (set: Pair<string>[]) =>
    void clerk.ask("describe", { of, spec, set }).then(
      (changed) => {
        setRefusal(undefined);
        change.current(changed.spec);
      },
      (error) => setRefusal(faultOf(error)),
    );
  const [board, shown] = [described?.board, refusal ?? described?.fault ?? fault];
  const isAtKey = isOpen && described?.keys.some((key) => key.name === shown?.key);
  return (
    <div class="spec">
      <div class="row">
        <Select
          label={label}
          value={name}
          onChange={onChange}
          choices={[
            ...own,
            ...catalogue[of].map(([name]) => name).filter((it) => !own.includes(it)),
          ]}
        />
        {about && (
          <button
            aria-expanded={isOpen}
            aria-label={`Options of ${label}`}
            onClick={() => setOpen(!isOpen)}
          >
            Options
          </button>
        )}
        {children}
      </div>
      {options.length > 0 ? (
        <code class="changes">{options.join(":").replaceAll(",", ", ")}</code>
      ) : (
        about && (
          <small>
            <Words text={sentence(about)} />
          </small>
        )
      )}
      {!isAtKey && <FaultNote fault={shown} isBrief />}
      {isOpen && described && (
        <div class="options">
          {board && (
            <Board
              squares={board.routes.flat()}
              rosettes={board.rosettes}
              look={(square) => ({ number: stepsOn(board.routes[0], square).join(", ") })}
            />
          )}
          {described.keys.some((key) => key.name === "route") && (
            <button onClick={() => setDrawing(true)}>Draw a board</button>
          )}
          {described.keys.map((key) => (
            <KeyField
              key={key.name}
              of={key}
              value={key.value}
              onChange={(value) => set([[key.name, value]])}
              fault={shown?.key === key.name ? shown : undefined}
            />
          ))}
        </div>
      )}
      {isDrawing && (
        <BoardDrawer
          start={board ?? null}
          onClose={(keys) => {
            setDrawing(false);
            set(keys);
          }}
        />
      )}
    </div>
  );
}
