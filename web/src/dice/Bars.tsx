import type { DiceRow, Throws } from "../engine/messages";
import { Tetrahedron } from "../parts/motifs";
import { counted } from "../parts/notices";

export type Bar = Pick<DiceRow, "value" | "expected"> & Partial<DiceRow>;

/** More bars than this have no room for their figures. */
const MOST_LABELLED = 12;

/** Each value's share of the rolls against the table, and under it the throws that give it. */
export function Bars({ bars, ways }: { bars: Bar[]; ways?: Throws["ways"] }) {
  const top = Math.max(...bars.map((bar) => Math.max(1.4 * bar.expected, bar.observed ?? 0)));
  const height = (share: number) => `${Math.min(100, (100 * share) / top)}%`;
  const all = ways?.reduce((sum, [, throws]) => sum + throws.length, 0);
  const places = bars.some((bar) => (bar.count ?? 0) > 20_000) ? 2 : 1;
  const percent = (share: number) => (100 * share).toFixed(places);
  return (
    <figure class={bars.length > MOST_LABELLED ? "bars many" : "bars"}>
      <figcaption>
        <span class="key rolls" /> the rolls, with a 95% interval <span class="key expectation" />{" "}
        expected
      </figcaption>
      <ol>
        {bars.map(({ value, last_value, expected, count, observed, low, high }) => {
          const throws = ways?.find(([of]) => of === value)?.[1];
          return (
            <li key={value}>
              <div class="share">
                {observed != null && (
                  <>
                    <b>{percent(observed)}%</b>
                    <small>
                      {percent(low ?? 0)} to {percent(high ?? 1)}
                    </small>
                    <small>{counted(count ?? 0)} ×</small>
                  </>
                )}
              </div>
              <div class="track" aria-hidden="true">
                <div class="bar" style={{ height: height(observed ?? 0) }} />
                {low != null && high != null && (
                  <div
                    class="whisker"
                    style={{ bottom: height(low), top: `calc(100% - ${height(high)})` }}
                  />
                )}
                <div class="expected" style={{ bottom: height(expected) }} />
              </div>
              <b class="value">
                {value}
                {last_value != null && `–${last_value}`}
              </b>
              <span class="chance">
                {throws && `${throws.length} in ${all}`}
                <small>{Number((100 * expected).toFixed(2))}%</small>
              </span>
              {throws?.map((marks, way) => (
                <span key={way} class="way">
                  {marks.map((isMarked, die) => (
                    <Tetrahedron key={die} isMarked={isMarked} />
                  ))}
                </span>
              ))}
            </li>
          );
        })}
      </ol>
      {all && (
        <p class="hint">
          Each die shows a white tip half the time, so these {all} throws are equally likely.
        </p>
      )}
    </figure>
  );
}
