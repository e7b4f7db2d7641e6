import type { ComponentChildren } from "preact";
import { inlay, Rosette } from "./motifs";

/** From the top. The first player sits at row O. */
export const ROWS = ["X", "M", "O"];

export interface Look {
  /** A small text in the corner. */
  number?: string | number;
  content?: ComponentChildren;
  /** Class names. */
  state?: string;
  label?: string;
  onClick?: () => void;
}

interface Props {
  squares: string[];
  rosettes: string[];
  look: (square: string) => Look;
}

const columnOf = (square: string) => Number(square.slice(1));

/** The steps of a route that lie on a square. */
export const stepsOn = (route: string[], square: string) =>
  route.flatMap((it, at) => (it === square ? [at + 1] : []));

export function Board({ squares, rosettes, look }: Props) {
  const columns = Math.max(...squares.map(columnOf));
  const ordered = [...new Set(squares)].sort(
    (a, b) => ROWS.indexOf(a.charAt(0)) - ROWS.indexOf(b.charAt(0)) || columnOf(a) - columnOf(b),
  );
  return (
    <div class="board-frame">
      <div class={columns > 8 ? "board long" : "board"} style={{ "--columns": columns }}>
        {ordered.map((square) => {
          const { number, content, state = "", label, onClick } = look(square);
          const [row, column] = [square.charAt(0), columnOf(square)];
          const props = {
            class: `square ${state}`,
            "data-square": square,
            "aria-label": label,
            style: { "--row": ROWS.indexOf(row) + 1, "--column": column },
          };
          const inside = (
            <>
              <svg viewBox="0 0 100 100" aria-hidden="true">
                {rosettes.includes(square) ? <Rosette /> : inlay(row, column)}
              </svg>
              {content}
              {number && <span class="number">{number}</span>}
            </>
          );
          return onClick ? (
            <button key={square} {...props} onClick={onClick}>
              {inside}
            </button>
          ) : (
            <div key={square} {...props} role={label ? "img" : undefined}>
              {inside}
            </div>
          );
        })}
      </div>
    </div>
  );
}
