// Hotkeys. Typing is typing: none of them works inside a field or a dialog.
import { enqueue } from "../requests.js";
import { openWith, press } from "./actions.js";
import { findAction } from "./find-action.js";
import { move } from "./map.js";
import { choose, fire, fireNow } from "./panel.js";
import { byId } from "./parts.js";
import { playOn, playOne } from "./play-on.js";
import { typeInAnswer, waitsForHero } from "./question.js";
import { idOf, stepFoe, stepRow, targetKey, targetRow } from "./rows.js";
import { selected, selectNone, toggle } from "./selection.js";
import { show as showSheet, typeSkill } from "./sheet.js";
import { inView, toggleFold } from "./squads.js";
import { holdingKeys } from "./type-ahead.js";

const pressing = (id) => () => holdingKeys(() => press(byId(id)));
const actingRow = () => byId(`c-${idOf(document.querySelector("#order .acting:not(.squad)"))}`);

/** As a click on it would, this also shows the row's sheet. */
function visitRow(by) {
  const moved = stepRow(by);
  showSheet(idOf(targetRow()) ?? "");
  return moved;
}

const step = (by) => ({ shiftKey }) => choose(() => (shiftKey ? visitRow : stepFoe)(by));

const stepRange = (by) => () =>
  choose(() => {
    const bands = [...document.getElementsByName("p-band")];
    const at = bands.findIndex((band) => band.checked);
    const next = at < 0 ? bands.at(-1) : bands[at + by];
    if (!next) return false;
    next.checked = true;
    byId("p-distance").value = "";
  });

function nextWeapon() {
  const menu = byId("p-weapon");
  if (!menu) return false;
  menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
}

function toggleStun() {
  if (!byId("p-stun")) return false;
  byId("p-stun").checked = !byId("p-stun").checked;
}

function typeIn(field) {
  field?.focus();
  field?.select?.();
  return Boolean(field);
}

function damageOrHeal() {
  if (selected().length) return press(document.querySelector("#selection [data-open='do/quick/']"));
  return typeIn(inView(targetRow())?.querySelector(".quick"));
}

// While a point is being asked about, this is the point that is meant.
const addPoint = () => enqueue(() => (byId("agree") ? byId("agree").click() : press(byId("add-point"))));

// With nothing to fire, it is a station's job, or the award once the fight is over.
function mainButton() {
  const other = () => !(byId("question") || byId("fire")) && (byId("job") ?? byId("award"));
  holdingKeys(() => (other() ? press(other()) : fireNow()));
}

const KEYS = {
  enter: mainButton,
  arrowdown: step(1),
  arrowright: step(1),
  arrowup: step(-1),
  arrowleft: step(-1),
  "[": stepRange(-1),
  ",": stepRange(-1),
  "]": stepRange(1),
  ".": stepRange(1),
  w: () => choose(nextWeapon),
  s: () => choose(toggleStun),
  n: () => holdingKeys(() => !waitsForHero() && press(byId("next"))),
  "+": addPoint,
  "=": addPoint,
  u: pressing("undo"),
  r: pressing("redo"),
  l: pressing("reload"),
  i: pressing("bring-in"),
  y: () => enqueue(() => (byId("agree") ? byId("agree").click() : press(document.querySelector(".approve")))),
  d: () => holdingKeys(() => typeIn(byId("answer") ?? byId("p-hit") ?? byId("p-damage"))),
  q: () => holdingKeys(damageOrHeal),
  m: () => holdingKeys(() => press(targetRow()?.querySelector(".more"))),
  c: () => holdingKeys(() => press(actingRow()?.querySelector(".more"))),
  x: () => holdingKeys(() => toggle(inView(targetRow()))),
  f: () => enqueue(() => toggleFold(targetRow())),
  a: () => holdingKeys(() => press(byId("add"))),
  k: () => holdingKeys(typeSkill),
  v: () => holdingKeys(move),
  p: () => openWith("do/power/", { who: byId("sheet").dataset.who ?? [] }),
  b: pressing("send-bolt"),
  j: pressing("job"),
  g: ({ shiftKey }) => (shiftKey ? playOn : playOne)(),
  "/": findAction,
  "?": () => byId("keys").showModal(),
};
for (const digit of "0123456789") {
  KEYS[digit] = () => (byId("question") ? typeInAnswer(digit) : choose(() => targetKey(digit)));
}

/** The character typed; failing that the key's place, for French digits and non-Latin letters. */
function nameOf({ key, code }) {
  const typed = key.toLowerCase();
  if (typed in KEYS) return typed;
  const isForeign = key.length === 1 && key.charCodeAt(0) > 127;
  return code.match(/^Digit(\d)$/)?.[1] ??
    (isForeign ? code.match(/^Key(\w)$/)?.[1].toLowerCase() : undefined);
}

function escape(field) {
  if (field.closest("#question")) byId("cancel").click();
  else if (field === document.body) selectNone();
  else if (!field.closest("details.menu")) field.blur();
}

// A focused control keeps the keys that it has its own use for.
function isOwnKey(field, key) {
  if (field.matches("textarea, select, input:not([type=checkbox], [type=radio])")) return true;
  if (key === "Enter") return field.matches("a, button, summary");
  return key.startsWith("Arrow") && field.matches("[type=radio], #log");
}

document.addEventListener("keydown", (event) => {
  const { target: field, key } = event;
  if (!key || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (key === "Escape") return escape(field);
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (key === "Enter" && field.matches("#attack select")) return event.preventDefault(), fire();
  // Some layouts need AltGr or Option to type a bracket at all.
  const isModified = event.metaKey ||
    ((event.ctrlKey || event.altKey) && !(event.altKey && "[]".includes(key)));
  const action = KEYS[nameOf(event)];
  // Enter would fire without the proposed move, and no roll has a G in it.
  const playsTyped = action === KEYS.g && !isModified && field.matches("#p-hit, #p-damage") && byId("play");
  if (playsTyped) field.blur();
  if (!action || isModified || event.isComposing || (isOwnKey(field, key) && !playsTyped)) return;
  event.preventDefault();
  if (!event.repeat) action(event);
});

// A menu chosen with the mouse gives the keys back.
let isPointing = false;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("change", ({ target: field }) => {
  if (isPointing && field.matches("select") && !field.closest("dialog")) field.blur();
});
document.addEventListener("click", ({ target }) => target.closest("#help") && byId("keys").showModal());
