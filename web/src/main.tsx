import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DiceScreen } from "./dice/DiceScreen";
import { catalogue } from "./engine/engine";
import { canKeep, useKept } from "./engine/storage";
import { ExperimentScreen } from "./experiment/ExperimentScreen";
import { Rosette } from "./parts/motifs";
import { PlayScreen } from "./play/PlayScreen";

const SCREENS = [
  ["experiment", "Experiment", ExperimentScreen],
  ["dice", "Dice", DiceScreen],
  ["play", "Play", PlayScreen],
] as const;

const named = () =>
  SCREENS.find(([name]) => location.hash.startsWith(`#${name}`))?.[0] ?? "experiment";

function Lab() {
  // A screen stays once it has been opened, so that its work goes on.
  const [opened, setOpened] = useState([named()]);
  const [theme, setTheme] = useKept("theme", "");
  useEffect(
    () => addEventListener("hashchange", () => setOpened((all) => [named(), ...new Set(all)])),
    [],
  );
  useEffect(() => void (document.documentElement.style.colorScheme = theme), [theme]);
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  return (
    <>
      <header>
        <h1>
          <svg viewBox="0 0 100 100" aria-hidden="true">
            <Rosette />
          </svg>
          urlab <small>The Royal Game of Ur</small>
        </h1>
        <nav>
          {SCREENS.map(([name, label]) => (
            <a key={name} href={`#${name}`} aria-current={name === opened[0] ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <button
          class="quiet theme"
          aria-label={isDark ? "Light colours" : "Dark colours"}
          onClick={() => setTheme(isDark ? "light" : "dark")}
        >
          ◐
        </button>
      </header>
      {!canKeep && (
        <p class="warning">
          This browser stores nothing for this page, so save your work before you close it.
        </p>
      )}
      {SCREENS.filter(([name]) => opened.includes(name)).map(([name, , Screen]) => (
        <main key={name} id={`${name}-screen`} hidden={name !== opened[0]}>
          <Screen />
        </main>
      ))}
      <footer>
        urlab {catalogue.version}. All of it runs on this device, and nothing is sent anywhere. The
        game's rules are lost, so every rule set is somebody's reading.
      </footer>
    </>
  );
}

const root = document.getElementById("lab") ?? document.body;
root.replaceChildren();
render(<Lab />, root);
