import { catalogue } from "../engine/engine";
import type { Branch, Fault, Key, Tree } from "../engine/messages";
import { KeyField } from "../parts/fields";
import { FaultNote } from "../parts/notices";
import { SpecEditor } from "../parts/SpecEditor";
import { Search } from "./Search";
import { itemsOf, lineOf, treeOf, withKey } from "./tree";

export interface FormProps {
  tree: Tree;
  onChange: (tree: Tree) => void;
  fault?: Fault;
}

const IN_VIEW = ["title", "games"];
const LISTS = [
  { of: "rules", heading: "Rule sets", one: "rule set", defined: "rule", added: "finkel" },
  { of: "agents", heading: "Agents", one: "agent", defined: "agent", added: "greedy" },
] as const;
/** A longer list is edited as text. */
const MOST_LISTED = 30;

/** Whether the form shows this fault beside a field. */
export function hasFieldFor(fault?: Fault): boolean {
  const key = fault?.path?.[0] ?? "";
  return ["rules", "agents", "sweep", "find", ...catalogue.settings.map((it) => it.name)].includes(
    key,
  );
}

export function Form({ tree, onChange, fault }: FormProps) {
  const [at, index = "0"] = fault?.path ?? [];
  const set = (key: string, value: Branch) => onChange(withKey(tree, key, value));
  const field = (key: Key) => (
    <KeyField
      key={key.name}
      of={key}
      value={lineOf(tree[key.name]) ?? ""}
      onChange={(value) => set(key.name, value)}
      fault={at === key.name ? fault : undefined}
    />
  );
  const folded = catalogue.settings.filter((key) => !IN_VIEW.includes(key.name));
  const changed = folded.filter((key) => key.name in tree).map((key) => key.name);
  return (
    <>
      {LISTS.map(({ of, heading, one, defined, added }) => {
        const items = itemsOf(tree[of] ?? (of === "rules" && !tree.rule ? added : undefined));
        const isPlain = items.length <= MOST_LISTED && items.every((it) => typeof it === "string");
        const editor = (spec: string, place: number) => (
          <SpecEditor
            key={place}
            of={of}
            label={`${one} ${place + 1}`}
            spec={spec}
            own={Object.keys(treeOf(tree[defined]))}
            onChange={(spec) => set(of, items.with(place, spec))}
            fault={at === of && index === String(place) ? fault : undefined}
          >
            <button
              class="quiet"
              aria-label={`Remove ${one} ${place + 1}`}
              disabled={items.length === 1}
              onClick={() => set(of, items.toSpliced(place, 1))}
            >
              ✕
            </button>
          </SpecEditor>
        );
        return (
          <fieldset key={of}>
            <legend>{heading}</legend>
            {isPlain ? items.map(editor) : <p class="hint">Choose “Text” to edit these.</p>}
            {at === of && !(isPlain && items.length) && <FaultNote fault={fault} />}
            <button
              class="quiet"
              onClick={() =>
                set(of, [
                  ...items,
                  catalogue[of]
                    .map(([name]) => name)
                    .find((it) => ![...items, "perfect"].includes(it)) ?? added,
                ])
              }
            >
              + Add {of === "rules" ? "a" : "an"} {one}
            </button>
          </fieldset>
        );
      })}
      {catalogue.settings.filter((key) => IN_VIEW.includes(key.name)).map(field)}
      <Search tree={tree} onChange={onChange} fault={fault} />
      <details open={folded.some((key) => key.name === at) || undefined}>
        <summary>
          More settings <small>{changed.join(", ")}</small>
        </summary>
        {folded.map(field)}
      </details>
    </>
  );
}
