// Buttons and fields say what they do in data attributes: `data-do` posts, `data-open` opens a dialog,
// `data-change` and `data-enter` post a field's value. Their other data attributes are sent along.
import "../double-click.js";
import { formValues } from "../form-values.js";
import { enqueue } from "../requests.js";
import { clearToast, toast } from "../toast.js";
import * as dialogs from "./dialogs.js";
import { clearFieldError, showFieldError } from "./field-error.js";
import { choose, replacingPanel, select, withPanel } from "./panel.js";
import { byId } from "./parts.js";
import { selected } from "./selection.js";
import { send } from "./send.js";
import { holdingKeys } from "./type-ahead.js";

const NOT_VALUES = new Set(["do", "open", "change", "enter", "again", "who", "keepTyped", "label"]);

function valuesOf(element) {
  const values = new FormData();
  const own = element.closest("[data-who]")?.dataset.who.split(" ") ?? [];
  for (const who of element.closest("#selection") ? selected() : own) values.append("who", who);
  for (const [name, value] of Object.entries(element.dataset)) {
    if (!NOT_VALUES.has(name)) values.set(name, value);
  }
  return values;
}

export function act(path, values, options) {
  clearToast();
  clearFieldError();
  const choices = String(new URLSearchParams(values));
  // What the GM was looking at, so that the server can refuse a stale Next or Undo.
  const { revision, round, turn } = byId("controls").dataset;
  for (const [field, value] of Object.entries({ revision, round, turn })) values.set(field, value);
  const post = () => send("POST", path, withPanel(values), { ...options, choices });
  return ["undo/", "redo/"].includes(path) ? replacingPanel(post) : post();
}

async function finish({ ok, hasDialog }, again) {
  if (!ok || hasDialog || !byId("dialog").open) return;
  if (!again) return dialogs.close();
  await dialogs.reopen();
  toast(`Done: ${byId("undo").dataset.label}`, "note");
}

/** Does what a click on the button would, and says whether it worked. Call it inside a queued task. */
export async function press(button) {
  if (!button || button.disabled) return false;
  if (button.dataset.open) return (await dialogs.open(button.dataset.open, valuesOf(button))).ok;
  const inDialog = button.closest("dialog");
  const result = await act(button.dataset.do, valuesOf(button));
  if (inDialog) await finish(result, "again" in button.dataset);
  return result.ok;
}

function sendField(field, path, onRefused) {
  const values = valuesOf(field);
  values.set("value", field.value);
  holdingKeys(async () => {
    const { ok, text } = await act(path, values, { quiet: true });
    if (!ok) onRefused();
    if (!ok && text) showFieldError(field, text);
    return ok;
  });
}

document.addEventListener("click", ({ target, detail }) => {
  // After a mouse click the focus must not stay, or Enter would click again instead of firing.
  const clicked = target.closest("button, summary, input:is([type=checkbox], [type=radio])");
  if (detail && clicked && !clicked.closest("dialog, form[method]")) clicked.blur();
  const button = target.closest("[data-do], [data-open]");
  if (button) (button.dataset.open || button.closest("dialog") ? holdingKeys : enqueue)(() => press(button));
  if (target.closest("[data-attacker]")) {
    const { who } = target.closest("[data-who]").dataset;
    dialogs.close();
    choose(() => select("p-attacker", who));
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (form.dataset.sending) return;
  form.dataset.sending = "1";
  const values = formValues(form, event.submitter);
  holdingKeys(async () => {
    const result = await act(form.dataset.post, values);
    await finish(result, event.submitter?.hasAttribute("data-again"));
    delete form.dataset.sending;
    return result.ok;
  });
});

document.addEventListener("change", ({ target: field }) => {
  if (!field.dataset.change) return;
  if (field.matches("select")) {
    const before = field.querySelector("[selected]")?.value;
    return sendField(field, field.dataset.change, () => (field.value = before));
  }
  // Marked as no longer being typed, so that it follows the server again.
  const before = field.defaultValue;
  field.defaultValue = field.value;
  sendField(field, field.dataset.change, () => (field.defaultValue = before));
});

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.repeat || !field.matches("input[data-enter], input[data-change]")) {
    return;
  }
  event.preventDefault();
  field.blur();
  const text = field.value;
  // Players call out their initiative one after another.
  if (field.matches(".count") && text) {
    document.querySelector(".side-party .count:placeholder-shown")?.focus();
  }
  if (!field.dataset.enter || !text.trim()) return;
  sendField(field, field.dataset.enter, () => (field.value = text));
  field.value = "";
});

function asForm(fields) {
  const values = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value].flat()) values.append(name, each);
  }
  return values;
}

/** For a drag, which has no button. A list in `fields` sends each of its items. */
export const post = (path, fields) => holdingKeys(async () => (await act(path, asForm(fields))).ok);
export const openWith = (path, fields) =>
  holdingKeys(async () => (await dialogs.open(path, asForm(fields))).ok);

export const move = (who, to) => enqueue(() => act("do/move/", asForm({ who, to })));
