import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Fault, Key } from "../engine/messages";
import { FaultNote, sentence, Words } from "./notices";

interface TextProps {
  value: string;
  onChange: (value: string) => void;
  label?: string;
  placeholder?: string;
  suggestions?: string[];
  isWrong?: boolean;
}

/** A line of text, which counts once the user leaves it or presses Enter. */
export function TextInput({
  value,
  onChange,
  label,
  placeholder,
  suggestions = [],
  isWrong,
}: TextProps) {
  const [draft, setDraft] = useState<string>();
  const list = useId();
  return (
    <>
      <input
        value={draft ?? value}
        aria-label={label}
        aria-invalid={isWrong}
        placeholder={placeholder}
        list={suggestions.length ? list : undefined}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={() => setDraft(undefined)}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
      {suggestions.length > 0 && (
        <datalist id={list}>
          {suggestions.map((it) => (
            <option key={it} value={it} />
          ))}
        </datalist>
      )}
    </>
  );
}

interface SelectProps {
  value: string;
  onChange: (value: string) => void;
  /** Each value, or each value and its label. A `value` that is not among them is added. */
  choices: (string | [string, string])[];
  label?: string;
}

export function Select({ value, onChange, choices, label }: SelectProps) {
  const pairs = choices.map((it) => (typeof it === "string" ? [it, it] : it));
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  return (
    <select
      value={value}
      aria-label={label}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {pairs.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Check({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

/** Buttons of which one is pressed. */
export function Switch<T extends string>({
  value,
  onChange,
  choices,
}: {
  value: T;
  onChange: (value: T) => void;
  choices: [T, string][];
}) {
  return (
    <div class="switch">
      {choices.map(([choice, label]) => (
        <button key={choice} aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** The field of a declared key. An empty value stands for its default. */
export function KeyField({
  of: key,
  value,
  onChange,
  fault,
}: {
  of: Key;
  value: string;
  onChange: (value: string) => void;
  fault?: Fault | null;
}) {
  const label = sentence(key.name.replaceAll("_", " "));
  const others = key.names.filter((name) => name !== key.default);
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        {key.is_closed ? (
          <Select
            label={label}
            value={value === key.default ? "" : value}
            onChange={onChange}
            choices={[["", key.default], ...others]}
          />
        ) : (
          <TextInput
            value={value}
            onChange={onChange}
            placeholder={key.default}
            suggestions={key.names}
            isWrong={!!fault}
          />
        )}
      </label>
      <small>
        <Words text={sentence(key.help)} />
      </small>
      <FaultNote fault={fault} isBrief />
    </div>
  );
}
