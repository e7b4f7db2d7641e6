import { clerk } from "../engine/engine";
import type { Throws } from "../engine/messages";
import { useKept } from "../engine/storage";
import { useAnswer } from "../engine/useAnswer";
import { Switch } from "../parts/fields";
import { type Opened, read } from "../parts/files";
import { Imported } from "./Imported";
import { Tapped } from "./Tapped";
import { Throwing } from "./Throwing";

/** The dice of the lesson: four tetrahedra. */
const FAIR = "four-binary";

export interface LessonProps {
  dice: string;
  lesson: Throws;
}

export function DiceScreen() {
  const [mode, setMode] = useKept<"throw" | "class" | "file">("dice-mode", "throw");
  const [file, setFile] = useKept<Opened | null>("dice-file", null);
  const { value: lesson } = useAnswer(FAIR, () =>
    clerk.ask("throws", { dice: FAIR, against: FAIR, seed: 0, rolls: 0 }),
  );
  const open = (file: Opened | null) => {
    setFile(file);
    setMode("file");
  };
  return (
    <div
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        read(event.dataTransfer?.files[0], open);
      }}
    >
      <Switch
        value={mode}
        onChange={setMode}
        choices={[
          ["throw", "Throw"],
          ["class", "Tap in rolls"],
          ["file", "Paste or open"],
        ]}
      />
      {lesson && mode === "throw" && <Throwing dice={FAIR} lesson={lesson} />}
      {lesson && mode === "class" && <Tapped dice={FAIR} lesson={lesson} />}
      {lesson && mode === "file" && (
        <Imported dice={FAIR} lesson={lesson} file={file} onOpen={open} />
      )}
    </div>
  );
}
