// The one dialog, whose content the server sends.
import { formValues } from "../form-values.js";
import "../name-rows.js";
import { enqueue } from "../requests.js";
import { byId } from "./parts.js";
import { handlers, send } from "./send.js";

const dialog = byId("dialog");
let opener = null;
let home = null;

function focusFirst() {
  const first = dialog.querySelector(".is-invalid") ??
    dialog.querySelector(
      "form[novalidate] :is(input:not([type=hidden], [type=radio]:not(:checked)), select, textarea)",
    ) ??
    dialog.querySelector(".sheet button, .share button");
  first?.focus();
  // Its message is beneath it, where a long dialog's buttons would cover it.
  // Rows share one message, above them all.
  const wrong = first?.closest(".is-invalid");
  (wrong?.closest(".spec-rows") ?? wrong?.parentElement)?.scrollIntoView({ block: "nearest" });
  if (first?.type === "text") first.select();
}

// The choices marked `data-stays` last until the dialog is closed, even across a tab that lacks them.
const kept = new Map();
const staying = (within) => within.querySelectorAll("[data-stays] :is(input:not([type=hidden]), select)");

function carryChoices(part) {
  if (!dialog.open) return kept.clear();
  for (const { name, value, checked } of staying(dialog)) kept.set(name, { value, checked });
  for (const field of staying(part)) Object.assign(field, kept.get(field.name));
}

handlers["dialog-body"] = (part) => {
  carryChoices(part);
  byId("dialog-body").replaceWith(part);
  htmx.process(part);
  if (!dialog.open) dialog.showModal();
  // After htmx has put the focus back on the field that had it.
  queueMicrotask(focusFirst);
};

export function open(path, values) {
  if (!dialog.open) opener = document.activeElement;
  home = { path, values };
  return send("GET", path, values);
}

/** Opens it afresh for the next one, who shares the side and the arrival but not the name that players see. */
export function reopen() {
  const alias = dialog.querySelector("[data-stays] [name=alias]");
  if (alias) alias.value = "";
  return open(home.path, home.values);
}

// Focus goes back to the opener only for someone who tabbed to it; otherwise Enter must fire again.
function giveFocusBack() {
  if (byId("answer")) byId("answer").focus();
  else if (opener === document.body && dialog.contains(document.activeElement)) document.activeElement.blur();
}
dialog.addEventListener("close", () => dialog.open || giveFocusBack());

// The `close` event comes too late for the keys that were typed ahead.
export function close() {
  dialog.close();
  giveFocusBack();
}

// A list follows what is typed in its search box or, under `data-refresh`, the whole form.
let isSearching = false;
document.addEventListener("input", ({ target }) => {
  const whole = target.closest("[data-refresh]")?.dataset.refresh;
  if (!(whole || target.dataset.search) || isSearching) return;
  isSearching = true;
  enqueue(() => {
    isSearching = false;
    if (!whole) return send("GET", target.dataset.search, { text: target.value, results: 1 });
    return dialog.open && send("GET", whole, formValues(target.form, { name: "results", value: 1 }));
  });
});

document.addEventListener("click", ({ target }) => target.closest("[data-close]")?.closest("dialog").close());

// Left to the browser, Enter in a menu would open it rather than press the button that names the key.
function submitsForm({ key, target, shiftKey, ctrlKey, metaKey }) {
  if (key !== "Enter" || !target.form) return false;
  if (target.matches("textarea")) return ctrlKey || metaKey;
  return target.matches(shiftKey ? "input, select" : "form:has(.dialog-foot) select");
}

dialog.addEventListener("keydown", (event) => {
  if (submitsForm(event)) {
    event.preventDefault();
    const { form } = event.target;
    if (!event.repeat) form.requestSubmit(event.shiftKey ? form.querySelector("[data-again]") : null);
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...dialog.querySelectorAll("[data-search], [data-heads-list], #found button")];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});
