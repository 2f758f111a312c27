// The order: targeting by a click or a key, and keeping the turn in view.
import { choose, select } from "./panel.js";
import { byId } from "./parts.js";
import { inView, membersOf } from "./squads.js";

const order = byId("order");
export const idOf = (element) => element?.closest("[data-who]")?.dataset.who;
export const targetRow = () => byId(`c-${byId("p-target")?.value}`);

function target(who) {
  inView(byId(`c-${who}`))?.scrollIntoView({ block: "nearest" });
  return select("p-target", who);
}

/** Targets the next of `rows` that is `wanted`, after `from`, and goes round at the end. */
function targetNext(rows, from, by, wanted = () => true) {
  if (by < 0) rows.reverse();
  return target(idOf([...rows.slice(rows.indexOf(from) + 1), ...rows].find(wanted)));
}

export function stepFoe(by) {
  const foes = new Set(byId("panel").dataset.foes.split(" "));
  const rows = [...order.querySelectorAll(".combatant:not(.squad)")];
  return targetNext(rows, targetRow(), by, (row) => foes.has(idOf(row)));
}

/** Through everyone, whatever their side or state. A folded squad is one stop. */
export function stepRow(by) {
  const rows = [...order.querySelectorAll(".combatant:not(.squad.unfolded, .member:not(.unfolded))")];
  return targetNext(rows, inView(targetRow()), by);
}

/** A squad's key steps through those of it who stand. */
export function targetKey(digit) {
  const row = order.querySelector(`[data-key="${digit}"]`);
  if (!row?.matches(".squad:not(.fallen)")) return target(idOf(row));
  return targetNext(membersOf(row), targetRow(), 1, (member) => !member.matches(".fallen"));
}

order.addEventListener("click", ({ target }) => {
  const who = idOf(target);
  if (!target.closest("input, button:not([data-target])")) choose(() => select("p-target", who));
});

let turn = byId("controls").dataset.turn;
document.addEventListener("tracker:updated", () => {
  if (turn === byId("controls").dataset.turn) return;
  turn = byId("controls").dataset.turn;
  // Only where the list scrolls by itself, and never from under someone who is typing in it.
  const isTyping = order.contains(document.activeElement) && document.activeElement.type === "text";
  if (!isTyping && order.scrollHeight > order.clientHeight) {
    order.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }
});
