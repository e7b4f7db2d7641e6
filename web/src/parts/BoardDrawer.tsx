import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardPlan, Pair } from "../engine/messages";
import { Board, ROWS, stepsOn } from "./Board";
import { Switch } from "./fields";

const GRID = ROWS.flatMap((row) => Array.from({ length: 12 }, (_, at) => `${row}${at + 1}`));
const mirrored = (square: string) =>
  `${ROWS.at(-1 - ROWS.indexOf(square.charAt(0))) ?? ""}${square.slice(1)}`;

/** A dialog in which a route and its rosettes are clicked. It ends with the keys to set, or with none. */
export function BoardDrawer({
  start,
  onClose,
}: {
  start: BoardPlan | null;
  onClose: (keys: Pair<string>[]) => void;
}) {
  const [route, setRoute] = useState(start?.routes[0] ?? []);
  const [marked, setMarked] = useState(start?.rosettes ?? []);
  const [tool, setTool] = useState<"route" | "rosettes">("route");
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const board = [...route, ...route.map(mirrored)];
  const rosettes = marked.filter((square) => board.includes(square));
  const click = (square: string) => {
    const both = [square, mirrored(square)];
    if (tool === "route")
      setRoute(route.at(-1) === square ? route.slice(0, -1) : [...route, square]);
    else
      setMarked(
        marked.includes(square) ? marked.filter((it) => !both.includes(it)) : [...marked, ...both],
      );
  };
  const use = () => {
    const own = route.filter(
      (square, at) => rosettes.includes(square) && route.indexOf(square) === at,
    );
    const lengths = ["own", "shared", "home"].map((key): Pair<string> => [key, ""]);
    onClose([["route", route.join("+")], ["rosettes", own.join("+") || "none"], ...lengths]);
  };
  return (
    <dialog ref={dialog} aria-label="Draw a board" onClose={() => onClose([])}>
      <h2>Draw a board</h2>
      <div class="buttons">
        <Switch
          value={tool}
          onChange={setTool}
          choices={[
            ["route", "Route"],
            ["rosettes", "Rosettes"],
          ]}
        />
        <button onClick={() => setRoute(route.slice(0, -1))}>Remove the last step</button>
        <button
          onClick={() => {
            setRoute([]);
            setMarked([]);
            setTool("route");
          }}
        >
          Clear
        </button>
      </div>
      <p class="hint">
        {tool === "route"
          ? "Click the squares in the order in which one player's pieces visit them. The other's route is the mirror image."
          : "Click a square to add or remove its rosette."}
      </p>
      <Board
        squares={[...GRID, ...board]}
        rosettes={rosettes}
        look={(square) => ({
          number: stepsOn(route, square).join(", "),
          state: board.includes(square) ? "" : "absent",
          label: [
            square,
            ...stepsOn(route, square).map((step) => `step ${step}`),
            ...(rosettes.includes(square) ? ["rosette"] : []),
          ].join(", "),
          onClick: tool === "route" || board.includes(square) ? () => click(square) : undefined,
        })}
      />
      <div class="buttons">
        <button class="primary" disabled={route.length === 0} onClick={use}>
          Use this board
        </button>
        <button onClick={() => onClose([])}>Cancel</button>
      </div>
    </dialog>
  );
}
