// Shift+G: plays one NPC's turn after another. The server says of each turn whether the run goes on into it.
import { clearToast, toast } from "../toast.js";
import { press } from "./actions.js";
import { byId } from "./parts.js";
import { waitsForHero } from "./question.js";
import { holdingKeys } from "./type-ahead.js";

let run = null;

const turnNow = () => byId("controls").dataset.turn;
const isAsking = () => byId("question") || document.querySelector("#requests .request, dialog[open]");

/** Says whether the turn has passed. */
export const playOne = () =>
  new Promise((resolve) =>
    holdingKeys(async () => {
      const turn = turnNow();
      const worked = !waitsForHero() && await press(byId("play")).catch(() => false);
      resolve(worked && turnNow() !== turn);
      return worked;
    })
  );

function stop() {
  if (run) clearToast();
  run = null;
}

export async function playOn() {
  const mine = (run = {});
  const goesOn = () => run === mine && byId("play")?.matches(".plays-on") && !isAsking();
  while (await playOne() && goesOn()) {
    const turn = turnNow();
    toast("Playing on. Esc stops it.", "note");
    // So that players can read each turn before the next.
    await new Promise((resolve) => setTimeout(resolve, Number(byId("play-on").dataset.pause)));
    if (!goesOn() || turnNow() !== turn) break;
  }
  if (run === mine) stop();
}

// Any key or click means that the GM wants the table back.
for (const name of ["keydown", "pointerdown"]) {
  document.addEventListener(name, ({ key, repeat }) => key !== "Shift" && !repeat && stop(), true);
}
document.addEventListener("click", ({ target }) => target.closest("#play-on") && playOn());
