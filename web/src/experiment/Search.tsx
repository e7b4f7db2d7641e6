// The form of `[sweep]` and `[find]`.

import { catalogue } from "../engine/engine";
import type { Branch, Tree } from "../engine/messages";
import { Select, TextInput } from "../parts/fields";
import { FaultNote } from "../parts/notices";
import type { FormProps } from "./Form";
import { lineOf, renamed, treeOf, withKey } from "./tree";

const AIMS = ["maximise", "minimise", "nearest"];

export function Search({ tree, onChange, fault }: FormProps) {
  const [sweep, find] = [treeOf(tree.sweep), treeOf(tree.find)];
  const setSweep = (sweep: Tree) => onChange(withKey(tree, "sweep", sweep));
  const unused = ["pieces", "dice", ...catalogue.keys].find((key) => !(key in sweep)) ?? "";
  const values = (line: string) =>
    line.includes(",") ? line.split(",").map((it) => it.trim()) : line;
  return (
    <details open={"sweep" in tree || "find" in tree || undefined}>
      <summary>Vary and search</summary>
      <p class="hint">
        Give a key several values, as in <code>3..7</code> or <code>four-binary, d4</code>. Every
        combination is tried.
      </p>
      {Object.entries(sweep).map(([key, branch], place) => {
        const line =
          typeof branch === "string" && branch.includes(",") ? undefined : lineOf(branch);
        return (
          <div key={place} class="row">
            <Select
              label="Key to vary"
              value={key}
              choices={catalogue.keys}
              onChange={(name) => setSweep(renamed(sweep, key, name))}
            />
            {line === undefined ? (
              <small>Choose “Text” to edit this.</small>
            ) : (
              <TextInput
                label={`Values of ${key}`}
                value={line}
                onChange={(line) => setSweep({ ...sweep, [key]: values(line) })}
              />
            )}
            <button
              class="quiet"
              aria-label={`Do not vary ${key}`}
              onClick={() => setSweep(withKey(sweep, key))}
            >
              ✕
            </button>
          </div>
        );
      })}
      {fault?.path?.[0] === "sweep" && <FaultNote fault={fault} isBrief />}
      <button
        class="quiet"
        onClick={() => setSweep({ ...sweep, [unused]: unused === "pieces" ? "3..7" : "" })}
      >
        + Vary a key
      </button>
      {("sweep" in tree || "find" in tree) && (
        <Wish find={find} onChange={(find) => onChange(withKey(tree, "find", find))} />
      )}
      {fault?.path?.[0] === "find" && <FaultNote fault={fault} isBrief />}
    </details>
  );
}

function Wish({ find, onChange }: { find: Tree; onChange: (find: Tree) => void }) {
  const aim = AIMS.find((it) => it in find) ?? "";
  const [[near, target] = []] = Object.entries(treeOf(find.nearest));
  const measure = near ?? lineOf(find[aim]) ?? "";
  const setAim = (next: string, measure: string, to: Branch = target ?? "0.5") =>
    onChange(
      next
        ? { [next]: next === "nearest" ? { [measure]: to } : measure, ...withKey(find, aim) }
        : {},
    );
  const required = treeOf(find.require);
  const require = (all: Tree) => onChange(withKey(find, "require", all));
  const unused =
    ["rolls_mean", "first_win_rate", ...catalogue.measures.map(([name]) => name)].find(
      (it) => !(it in required),
    ) ?? "";
  return (
    <>
      <div class="row">
        <Select
          label="What to find"
          value={aim}
          onChange={(aim) => setAim(aim, measure || "rolls_mean")}
          choices={[
            ["", "Show them all"],
            ["maximise", "Find the highest"],
            ["minimise", "Find the lowest"],
            ["nearest", "Find the nearest"],
          ]}
        />
        {aim && (
          <Select
            label="Measure"
            value={measure}
            choices={catalogue.measures}
            onChange={(measure) => setAim(aim, measure)}
          />
        )}
        {aim === "nearest" && (
          <TextInput
            label="Target"
            value={lineOf(target) ?? ""}
            onChange={(to) => setAim(aim, measure, to)}
          />
        )}
      </div>
      {Object.entries(required).map(([name, limits], place) => (
        <div key={place} class="row limits">
          <Select
            label="Required measure"
            value={name}
            choices={catalogue.measures}
            onChange={(to) => require(renamed(required, name, to))}
          />
          {["min", "max"].map((end) => (
            <TextInput
              key={end}
              label={`${end} of ${name}`}
              placeholder={end}
              value={lineOf(treeOf(limits)[end]) ?? ""}
              onChange={(limit) =>
                require({ ...required, [name]: withKey(treeOf(limits), end, limit) })
              }
            />
          ))}
          <button
            class="quiet"
            aria-label={`Do not require ${name}`}
            onClick={() => require(withKey(required, name))}
          >
            ✕
          </button>
        </div>
      ))}
      {aim && (
        <button class="quiet" onClick={() => require({ ...required, [unused]: {} })}>
          + Add a requirement
        </button>
      )}
    </>
  );
}
