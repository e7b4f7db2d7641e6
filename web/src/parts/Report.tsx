import { useState } from "preact/hooks";
import { type Engine, faultOf } from "../engine/engine";
import type { Fault } from "../engine/messages";
import { save } from "./files";
import { FaultNote } from "./notices";

export interface Shown {
  page: string;
  /** It has the tables, for as long as it makes no other report. */
  engine: Engine;
}

/** Keeps a frame as high as its page, so that only the lab scrolls. */
function fit(frame: HTMLIFrameElement): void {
  const body = frame.contentDocument?.body;
  if (!body) return;
  const resize = () =>
    requestAnimationFrame(() => (frame.style.height = `${body.offsetHeight + 2}px`));
  new ResizeObserver(resize).observe(body);
  // A link within a `srcdoc` page would load the lab's own address.
  for (const link of body.querySelectorAll("a")) {
    link.onclick = (event) => {
      event.preventDefault();
      body.ownerDocument.getElementById(link.hash.slice(1))?.scrollIntoView();
    };
  }
}

/** The command's own report. No script can run in it. */
export function Report({ page, engine }: Shown) {
  const [fault, setFault] = useState<Fault>();
  const saveAll = () =>
    void engine
      .ask("archive", {}, { listen: ({ file, bytes }) => file && save("urlab-results.zip", bytes) })
      .catch((error) => setFault(faultOf(error)));
  return (
    <section class="report">
      <iframe
        key={page}
        title="Report"
        sandbox="allow-same-origin"
        srcdoc={page}
        onLoad={(event) => fit(event.currentTarget)}
      />
      <div class="buttons">
        <button onClick={() => save("report.html", page)}>Save the report</button>
        <button onClick={saveAll}>Save tables and charts</button>
      </div>
      <FaultNote fault={fault} />
    </section>
  );
}
