// The inlays of the board from Ur in the British Museum, and its dice. Each fills a square of 100.

import type { JSX } from "preact";
import type { Throw } from "../engine/messages";

const QUARTERS = [
  [27, 27],
  [73, 27],
  [27, 73],
  [73, 73],
] as const;
const FIVE = [...QUARTERS, [50, 50]] as const;

export function Rosette() {
  return (
    <>
      {[0, 1, 2, 3, 4, 5, 6, 7].map((petal) => (
        <path
          key={petal}
          class={petal % 2 ? "red" : "lapis"}
          transform={`rotate(${45 * petal} 50 50)`}
          d={`M50 46Q35 24 50 ${petal % 2 ? -3 : 5}Q65 24 50 46`}
        />
      ))}
      <circle class="shell ring" cx="50" cy="50" r="9" />
      <circle class="red" cx="50" cy="50" r="4" />
    </>
  );
}

const spot = (x: number, y: number, size: number) => (
  <circle key={`${x} ${y}`} class="lapis" cx={x} cy={y} r={size} />
);

const rings = FIVE.map(([x, y]) => (
  <g key={`${x} ${y}`}>
    <circle class="shell ring" cx={x} cy={y} r="11" />
    {spot(x, y, 6)}
  </g>
));

const eyes = QUARTERS.map(([x, y]) => (
  <g key={`${x} ${y}`} transform={`translate(${x} ${y})`}>
    <path class="ring line" d="M-18 0Q0-19 18 0Q0 19-18 0M-20-19h40M-20 19h40" />
    {spot(0, 0, 5)}
  </g>
));

const fives = QUARTERS.map(([x, y]) => (
  <g key={`${x} ${y}`} transform={`translate(${x - 21} ${y - 21}) scale(.42)`}>
    <rect class="ring line" x="4" y="4" width="92" height="92" />
    {FIVE.map(([x, y]) => spot(x, y, 8))}
  </g>
));

const steps = (
  <>
    <path class="ring line" d="M9 9h82v82H9zM36 20h28v16h16v28H64v16H36V64H20V36h16z" />
    {[
      [50, 50],
      [50, 31],
      [50, 69],
      [31, 50],
      [69, 50],
    ].map(([x = 0, y = 0]) => spot(x, y, 4.5))}
  </>
);

const SIDE_ROW = [eyes, eyes, rings, eyes, rings, fives, eyes, steps];
const MIDDLE_ROW = [steps, rings, fives, eyes, rings, fives, eyes, rings];

export function inlay(row: string, column: number): JSX.Element {
  return <g class="inlay">{(row === "M" ? MIDDLE_ROW : SIDE_ROW)[(column - 1) % 8]}</g>;
}

/** A counter of shell or of shale, with five spots or with a bird's name. */
export function Piece({ seat, bird }: { seat: number; bird?: string }) {
  return (
    <svg class={`piece seat-${seat}`} viewBox="0 0 100 100" aria-hidden="true">
      <circle class="body" cx="50" cy="50" r="46" />
      {bird ? (
        <text x="50" y="64">
          {bird.slice(0, 2)}
        </text>
      ) : (
        [
          [50, 50],
          [50, 26],
          [50, 74],
          [26, 50],
          [74, 50],
        ].map(([x, y]) => <circle key={`${x} ${y}`} class="pip" cx={x} cy={y} r="6.5" />)
      )}
    </svg>
  );
}

/** A tetrahedron from above, with a white tip if its top corner is marked. */
export function Tetrahedron({ isMarked }: { isMarked: boolean }) {
  return (
    <svg class="tetrahedron" viewBox="0 0 100 90" aria-hidden="true">
      <path fill="#4a5a8c" d="M50 2 2 86l48-28z" />
      <path fill="#2c3a68" d="M50 2l48 84-48-28z" />
      <path fill="#1b2547" d="M2 86h96L50 58z" />
      <path class="edge" d="M50 2 2 86h96z" />
      {isMarked && <path fill="#fff" d="M50 33 72 71H28z" />}
    </svg>
  );
}

export function Thrown({ value, marks }: Throw) {
  return (
    <span class="thrown" role="img" aria-label={`A roll of ${value}`}>
      {marks.map((isMarked, die) => (
        <Tetrahedron key={die} isMarked={isMarked} />
      ))}
      <b>{value}</b>
    </span>
  );
}
