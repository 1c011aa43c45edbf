// Choosing a textbook ending.
/** @import { Endgame } from "./types" */
import { openDialog } from "../dialogs.js";
import { button, html } from "../dom.js";
import { inLanguage, say } from "../language.js";
import { isSolved, shareProgress } from "./progress.js";
import { catalogue, startExercise } from "./setup.js";

/** @type {(name: string, random: boolean) => Promise<void>} */
export const startEndgame = (name, random) => startExercise({ kind: "endgame", name, random });

/** @param {string} name */
export async function startEndgameAfter(name) {
  const { endgames } = await catalogue();
  const next = endgames[(endgames.findIndex(({ names }) => names[0] === name) + 1) % endgames.length];
  await startEndgame(next.names[0], false);
}

/** @param {Endgame} endgame */
function row({ names, fen, goal }) {
  const label = say("randomOf", { name: inLanguage(names) });
  return html(
    "div",
    { class: "pair" },
    button(inLanguage(names) + (isSolved(fen) ? " ✓" : ""), () => startEndgame(names[0], false)),
    goal === "win" && button(say("random"), () => startEndgame(names[0], true), { "aria-label": label, title: label }),
  );
}

export async function chooseEndgame() {
  const [{ endgames }] = await Promise.all([catalogue(), shareProgress()]);
  const rows = endgames.flatMap((endgame, place) => [
    endgame.goal !== endgames[place - 1]?.goal && html("h3", {}, say(`goal.${endgame.goal}`)),
    row(endgame),
  ]);
  openDialog("endgames", say("endgames"), html("div", { class: "choices" }, ...rows));
}
