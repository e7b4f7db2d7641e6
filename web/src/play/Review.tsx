import { useEffect, useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import type { Message, View } from "../engine/messages";
import { useAnswer } from "../engine/useAnswer";
import { FaultNote, heard, type Status, Working } from "../parts/notices";
import { Report } from "../parts/Report";

export const RECORD = "game.txt";
const reviewer = new Engine();

export function Review({ view: { record, judge, objective } }: { view: View }) {
  const [status, setStatus] = useState<Status>({});
  const listen = (message: Message) => setStatus((status) => heard(status, message));
  const { value: page, fault } = useAnswer(record, async () => {
    await reviewer.ask(
      "review",
      { files: [RECORD], judge, objective },
      { files: [[RECORD, record]], listen },
    );
    return reviewer.ask("page", {});
  });
  useEffect(() => () => reviewer.stop(), []);
  return fault ? (
    <FaultNote fault={fault} />
  ) : page ? (
    <Report page={page} engine={reviewer} />
  ) : (
    <Working status={status} />
  );
}
