// The sheet follows the turn, until the GM clicks someone or points at a skill. Then it is this screen's own
// until the next turn, and is fetched rather than pushed.
import { formValues } from "../form-values.js";
import { morph } from "../morph.js";
import { enqueue } from "../requests.js";
import { act } from "./actions.js";
import * as dialogs from "./dialogs.js";
import { byId, revisionOf } from "./parts.js";
import { idOf } from "./rows.js";
import { selected } from "./selection.js";
import { handlers, send } from "./send.js";
import { holdingKeys } from "./type-ahead.js";

let clicked = "";
let pointedAt = "";
let turn = byId("controls").dataset.turn;
let shownFor = "";

function wanted() {
  const typed = byId("check-skill")?.value;
  const values = new FormData();
  if (clicked) values.set("who", clicked);
  if (typed || pointedAt) values.set("skill", typed || pointedAt);
  if (typed) values.set("typing", "1");
  if (byId("check-party")?.checked) values.set("party", "1");
  for (const who of selected()) values.append("selected", who);
  return values;
}

function nameOf(values) {
  const query = String(new URLSearchParams(values));
  return query && `${revisionOf("controls")} ${query}`;
}

async function fetchSheet() {
  const values = wanted();
  if (nameOf(values) === shownFor || byId("tracker").dataset.status === "offline") return;
  shownFor = nameOf(values);
  await send("GET", "sheet/", values, { quiet: true });
}

const refresh = () => nameOf(wanted()) !== shownFor && enqueue(fetchSheet);

function forgetLastTurn() {
  if (turn === byId("controls").dataset.turn) return;
  turn = byId("controls").dataset.turn;
  // A player may end their turn while the GM is typing a check.
  if (document.activeElement.id === "check-skill") return void (clicked = idOf(byId("sheet")));
  clicked = pointedAt = "";
  byId("check")?.reset();
}

handlers.sheet = (part) => {
  forgetLastTurn();
  if ("board" in part.dataset) {
    if (nameOf(wanted())) return;
    shownFor = "";
  }
  morph(byId("sheet"), part, "outerHTML");
};

export function show(who) {
  clicked = who;
  refresh();
}

function checkValues(skill) {
  const values = new FormData(byId("check"));
  values.set("skill", skill);
  for (const who of byId("check").dataset.rolling.split(" ")) values.append("who", who);
  return values;
}

/** A note's own difficulty outranks the one that is chosen on the sheet. */
const roll = (skill, difficulty) =>
  holdingKeys(async () => {
    await fetchSheet();
    if (!byId("check")) return false;
    const values = checkValues(skill);
    if (difficulty) values.set("difficulty", difficulty);
    const { ok } = await act("do/check/", values);
    if (ok) pointedAt = skill;
    if (ok && byId("check-skill").value === skill) byId("check-skill").value = "";
    else if (byId("check-skill").value === skill) typeSkill();
    refresh();
    return ok;
  });

export function typeSkill() {
  byId("check-skill")?.focus();
  byId("check-skill")?.select();
  return Boolean(byId("check-skill"));
}

function pointAt({ target }) {
  const skill = target.closest?.("#sheet [data-check]")?.dataset.check;
  if (!skill) return;
  pointedAt = skill;
  refresh();
}

document.addEventListener("click", ({ target }) => {
  const { check, difficulty, sheet, checkIn } = target.closest("button")?.dataset ?? {};
  if (check) roll(check, difficulty);
  else if (sheet) show(sheet);
  else if (checkIn) {
    holdingKeys(async () => {
      await fetchSheet();
      return (await dialogs.open(checkIn, checkValues(byId("check").dataset.skill))).ok;
    });
  } else if (target.closest("#order [data-who]") && !target.closest("input, button:not([data-target])")) {
    show(idOf(target));
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "check") return;
  event.preventDefault();
  const field = byId("check-skill");
  field.blur();
  roll(field.value.trim() ? field.value : byId("check").dataset.skill);
});

// With a moving mouse only, since a sheet that changes under a resting one is pointed at by nobody.
document.addEventListener("pointermove", pointAt);
document.addEventListener("focusin", pointAt);
for (const name of ["input", "click", "keyup", "tracker:updated"]) document.addEventListener(name, refresh);

// The dialogs for checks show the odds of whatever is filled in.
let oddsFor = "";
function fetchOdds() {
  const place = document.querySelector("#dialog[open] [data-odds]");
  const values = place && formValues(place.closest("form"));
  const query = place ? String(new URLSearchParams(values)) : "";
  if (!place || (query === oddsFor && place.textContent.trim())) return;
  oddsFor = query;
  return send("GET", place.dataset.odds, values, { quiet: true });
}
for (const name of ["input", "tracker:updated"]) {
  document.addEventListener(
    name,
    () => document.querySelector("#dialog[open] [data-odds]") && enqueue(fetchOdds),
  );
}
