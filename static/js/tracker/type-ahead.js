// Some keys move the focus only once the server has answered. What is typed meanwhile is held, and then goes
// where it would have gone had the server been quicker: "Q, 7, Enter" never reads the 7 as a row's number.
import { enqueue } from "../requests.js";

const NAMED_KEYS = /^(Enter|Escape|Backspace|Arrow\w+)$/;
const TEXT_FIELD = "input[type=text], input:not([type]), textarea";
let held = [];
let holds = 0;

function type(field, key) {
  const [start, end] = [field.selectionStart, field.selectionEnd];
  if (key === "Backspace") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  else field.setRangeText(key, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A browser does nothing by itself for a key that a script has pressed.
function replay(pressed) {
  const { key } = pressed;
  const field = document.activeElement;
  if (!field.dispatchEvent(new KeyboardEvent("keydown", pressed))) return;
  if (key === "Escape") field.closest("dialog")?.close();
  else if (key === "Enter" && field.matches("button")) field.click();
  else if (key === "Enter" && field.matches("input, select")) field.form?.requestSubmit();
  else if (field.matches(TEXT_FIELD) && (key.length === 1 || key === "Backspace")) type(field, key);
}

/** Queues `task` and holds the keys until it is done. If it returns false they are dropped, so that a failed
 * shot is not followed by the Next that was typed after it. */
export function holdingKeys(task) {
  holds += 1;
  return enqueue(async () => {
    let worked = false;
    try {
      worked = (await task()) !== false;
    } finally {
      holds -= 1;
      if (!worked) held = [];
      while (held.length && !holds) replay(held.shift());
    }
  });
}

/** For when what was typed ahead cannot have been meant for what has come up. */
export function dropHeldKeys() {
  held = [];
}

window.addEventListener(
  "keydown",
  (event) => {
    const { key, code, shiftKey, altKey, ctrlKey } = event;
    const isShortcut = event.metaKey || (ctrlKey && !altKey);
    if (!holds || isShortcut || event.isComposing || !(key?.length === 1 || NAMED_KEYS.test(key))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) held.push({ key, code, shiftKey, altKey, ctrlKey, bubbles: true, cancelable: true });
  },
  true,
);
