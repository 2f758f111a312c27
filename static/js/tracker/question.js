// A question in the panel, such as what the real dice showed, has the keys for as long as it waits.
import { toast } from "../toast.js";
import { byId } from "./parts.js";
import { dropHeldKeys } from "./type-ahead.js";

// Where the focus stays: the question's own buttons, a field that is being typed in, and an open menu.
const IN_USE =
  "#question *, textarea, select, input:not([type=checkbox], [type=radio]), details.menu[open] *";

export function focusAnswer() {
  if (document.querySelector("dialog[open]") || document.activeElement.matches(IN_USE)) return;
  byId("answer")?.focus();
}

export function typeInAnswer(digit) {
  const field = byId("answer");
  field.focus();
  if (field.type === "text") field.value += digit;
}

const isRescue = () => Boolean(document.querySelector("#question.rescue"));
let wasRescue = isRescue();

// The keys of the next attack, typed ahead, must not answer for a hero.
function noticeRescue() {
  if (isRescue() && !wasRescue) dropHeldKeys();
  wasRescue = isRescue();
}

/** Next follows Fire by habit, and would leave the hit behind. Says so, and returns true, if a hero is asked. */
export function waitsForHero() {
  if (isRescue()) toast("A hero's answer comes first: Y spends a point, and Enter takes the hit.", "note");
  return isRescue();
}

document.addEventListener("tracker:updated", noticeRescue);
document.addEventListener("tracker:updated", focusAnswer);
focusAnswer();
