import { useEffect, useRef, useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import type { Bytes, Pair, Tree } from "../engine/messages";
import { useKept } from "../engine/storage";
import { useAnswer } from "../engine/useAnswer";
import { Select, Switch } from "../parts/fields";
import { OpenButton, save } from "../parts/files";
import { FaultNote, Findings, Warnings, Working } from "../parts/notices";
import { Report } from "../parts/Report";
import { newSeed } from "../parts/seed";
import { useSettled } from "../parts/useLatest";
import { BLANK, EXAMPLES } from "./examples";
import { Form, hasFieldFor } from "./Form";
import { FILE, Runner, type RunState } from "./Runner";
import { lineOf } from "./tree";

const LINK = "#experiment=";
const MOST_KEPT = 10;
const NOTHING = "Start from nothing";
const [[FIRST_NAME, FIRST] = ["", BLANK]] = EXAMPLES;

/** The experiment as it was last given: as a file, or as the form's keys. */
interface Source {
  file?: string | Bytes;
  tree?: Tree;
  /** Its name in the list of questions. */
  name: string;
  isEdit?: boolean;
}

/** An experiment that the user has edited. */
interface Kept {
  name: string;
  title: string;
  text: string;
}

const linked = () =>
  location.hash.startsWith(LINK)
    ? new URLSearchParams(location.hash.slice(1)).get("experiment")
    : null;
const checker = new Engine();
const check = ({ file, tree }: Source) =>
  checker.ask("form", { tree }, { files: file === undefined ? [] : [[FILE, file]] });

export function ExperimentScreen() {
  const [mine, setMine] = useKept<Kept[]>("experiments", []);
  const [source, setSource] = useState<Source>(() => {
    const [link, [last]] = [linked(), mine];
    if (link !== null) return { name: "From a link", file: link };
    return last ? { name: last.name, file: last.text } : { name: FIRST_NAME, file: FIRST };
  });
  const [mode, setMode] = useState<"form" | "text">("form");
  const [link, setLink] = useState("");
  const [state, setState] = useState<RunState>({ warnings: [] });
  const [runner] = useState(() => new Runner(setState));
  const results = useRef<HTMLElement>(null);
  const checked = useAnswer(source, async () => {
    const checked = await check(source);
    const others = mine.filter((it) => it.name !== source.name);
    const edited = {
      name: source.name,
      title: lineOf(checked.tree?.title) || "no title",
      text: checked.text,
    };
    if (source.isEdit) setMine([edited, ...others].slice(0, MOST_KEPT));
    return checked;
  });

  const open = (name: string, file: string | Bytes) => {
    setSource({ name, file });
    setLink("");
    if (EXAMPLES.get(name) === file) runner.run(file);
    else runner.clear();
  };
  const edit = (change: Pick<Source, "file" | "tree">) => {
    const isMine = source.isEdit || mine.some((it) => it.name === source.name);
    setSource({ ...change, name: isMine ? source.name : `Mine ${newSeed()}`, isEdit: true });
    // A reload must bring the edit back, and not the link.
    if (linked() !== null) location.replace("#experiment");
    setLink("");
  };
  useEffect(() => {
    if (source.name === FIRST_NAME) runner.run(FIRST);
    addEventListener("hashchange", () => linked() !== null && open("From a link", linked() ?? ""));
  }, []);

  const settled = useSettled(source);
  const withText = (use: (text: string, isSound: boolean) => void) => () =>
    void settled()
      .then(check)
      .then(
        ({ text, fault }) => use(text, !fault),
        () => {},
      );
  const run = withText((text, isSound) => {
    if (isSound) runner.run(text);
    requestAnimationFrame(() =>
      (isSound
        ? results.current
        : document.querySelector("main:not([hidden]) .fault")
      )?.scrollIntoView({ block: isSound ? "start" : "center" }),
    );
  });
  const share = withText((text) => {
    const link = location.href.replace(/#.*|$/, () => LINK + encodeURIComponent(text));
    setLink(link);
    navigator.clipboard?.writeText(link).catch(() => {});
  });

  const known = checked.fault ? undefined : checked.value;
  const [tree, fault] = [source.tree ?? known?.tree, checked.fault ?? known?.fault];
  const isForm = mode === "form" && !!tree;
  const { status, glimpse, report } = state;
  const isOutdated = state.text !== undefined && checked.isCurrent && state.text !== known?.text;
  return (
    <div class="columns">
      <section class="panel" aria-label="The experiment">
        <label class="field">
          <span>Question</span>
          <Select
            label="Question"
            value={source.name}
            choices={[
              ...EXAMPLES.keys(),
              NOTHING,
              ...mine.map((it): Pair<string> => [it.name, `Mine: ${it.title}`]),
            ]}
            onChange={(name) =>
              open(name, EXAMPLES.get(name) ?? mine.find((it) => it.name === name)?.text ?? BLANK)
            }
          />
        </label>
        <Switch
          value={isForm || !known ? mode : "text"}
          onChange={setMode}
          choices={[
            ["form", "Form"],
            ["text", "Text"],
          ]}
        />
        {isForm && <Form tree={tree} fault={fault} onChange={(tree) => edit({ tree })} />}
        {!isForm && (known ?? fault) && (
          <textarea
            aria-label="The experiment as TOML"
            rows={18}
            spellcheck={false}
            value={typeof source.file === "string" ? source.file : (known?.text ?? "")}
            onInput={(event) => {
              setMode("text");
              edit({ file: event.currentTarget.value });
            }}
          />
        )}
        {!(isForm && hasFieldFor(fault)) && <FaultNote fault={fault} />}
        <div class="buttons">
          <OpenButton onOpen={({ name, bytes }) => open(name, bytes)}>Open</OpenButton>
          <button onClick={withText((text) => save(FILE, text))}>Save</button>
          <button onClick={share}>Share as a link</button>
        </div>
        {link && (
          <input
            readOnly
            aria-label="The link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
        {link && location.protocol === "file:" && (
          <p class="hint">
            This link names a file on this computer. For others, save the experiment, or put the lab
            on a website.
          </p>
        )}
        <div class="launch">
          <button class="primary" onClick={status ? () => runner.stop() : run}>
            {status ? "Stop" : "Run"}
          </button>
          <small>{fault ? "Something above needs putting right." : known?.plan}</small>
        </div>
      </section>
      <section
        ref={results}
        class={isOutdated ? "results outdated" : "results"}
        aria-label="Results"
        aria-busy={!!status}
      >
        {status && (
          <div class="row">
            <Working status={status} />
            <button class="phone-only" onClick={() => runner.stop()}>
              Stop here
            </button>
          </div>
        )}
        {isOutdated && <p class="warning">These results are from before your change.</p>}
        <FaultNote fault={state.fault} />
        <Warnings all={state.warnings} />
        {state.isStopped && !isOutdated && <p class="warning">Stopped. Run goes on from here.</p>}
        {glimpse && !report && (
          <div class="paper">
            <p class="hint">So far</p>
            <Findings all={glimpse.findings} />
            {glimpse.chart && (
              <img
                alt="The same as a chart"
                src={`data:image/svg+xml,${encodeURIComponent(glimpse.chart)}`}
              />
            )}
          </div>
        )}
        {report && <Report {...report} />}
        {!status && !report && !state.fault && !state.isStopped && (
          <p class="waiting">Press Run, and the answer appears here.</p>
        )}
      </section>
    </div>
  );
}
