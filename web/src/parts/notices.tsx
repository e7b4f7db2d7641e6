import type { Fault, Message } from "../engine/messages";

export const counted = (count: number) => count.toLocaleString("en");
/** With a capital, unless it starts with the name of a file or the like. */
export const sentence = (text: string) =>
  text.replace(/^[a-z](?=[a-z']*([ :;,]|…|$))/, (letter) => letter.toUpperCase());

/** The library's messages put names between backquotes. */
export function Words({ text }: { text: string }) {
  return <>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function FaultNote({ fault, isBrief }: { fault?: Fault | null; isBrief?: boolean }) {
  if (!fault) return null;
  return (
    <div class="fault" role="alert">
      <strong>
        <Words text={sentence(fault.cause)} />
      </strong>
      {fault.place && !isBrief && <pre>{fault.place}</pre>}
      {fault.fix && (
        <p>
          <Words text={sentence(fault.fix)} />
        </p>
      )}
    </div>
  );
}

export function Warnings({ all }: { all: string[] }) {
  return (
    <>
      {[...new Set(all)].map((text) => (
        <p key={text} class="warning">
          <Words text={sentence(text)} />
        </p>
      ))}
    </>
  );
}

export type Status = Pick<Message, "note" | "progress">;

/** How far some work has come. */
export function Working({ status: { note, progress } }: { status: Status }) {
  const far =
    progress && `${counted(progress.done)} of ${counted(progress.total)} ${progress.unit}`;
  return (
    <div class="working">
      <progress aria-label="Progress" max={progress?.total} value={progress?.done} />
      <Words
        text={sentence([note, progress?.stage, far].filter(Boolean).join(": ") || "getting ready…")}
      />
    </div>
  );
}

/** The status after a message. Only a note that begins some work says what the progress is of. */
export function heard(status: Status, { note, progress }: Message): Status {
  if (note) return /^(training|solving)/.test(note) ? { note } : status;
  if (!progress) return status;
  const isSameWork = !status.progress || status.progress.total === progress.total;
  return { note: isSameWork ? status.note : undefined, progress };
}

/** A report's first sentence is its answer. */
export function Findings({ all: [first, ...rest] }: { all: string[] }) {
  return (
    <p class="findings">
      <strong>{first}</strong> {rest.join(" ")}
    </p>
  );
}
