// A question in the panel, such as what the real dice showed, has the keys for as long as it waits.
import { byId } from "./parts.js";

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

document.addEventListener("tracker:updated", focusAnswer);
focusAnswer();
