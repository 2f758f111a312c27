// Selecting several rows, and the bar of what can be done to them.
import { enqueue } from "../requests.js";
import { byId, revisionOf } from "./parts.js";
import { idOf } from "./rows.js";
import { send } from "./send.js";

const boxes = () => [...byId("order").querySelectorAll(".pick")];
export const selected = () => boxes().filter((box) => box.checked).map(idOf);

let barIsFor = "";
const wanted = () => `${revisionOf("controls")} ${selected()}`;

function fetchBar() {
  if (barIsFor === wanted() || !selected().length) return;
  barIsFor = wanted();
  return send("GET", "selection/", { who: selected() });
}

function show() {
  const count = selected().length;
  byId("selection").hidden = !count;
  byId("selected-count").textContent = `${count} selected`;
  if (count && barIsFor !== wanted()) enqueue(fetchBar);
}

function selectOnly(ids) {
  for (const box of boxes()) box.checked = ids.includes(idOf(box));
  show();
}

export const selectNone = () => selectOnly([]);

export function toggle(row) {
  row?.querySelector(".pick").click();
}

let lastPicked = null;
document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.closest("#select-none")) selectNone();
  if (target.dataset.select) selectOnly(target.dataset.select.split(" "));
  if (!target.matches(".pick")) return;
  const [from, to] = [boxes().indexOf(lastPicked), boxes().indexOf(target)].sort((a, b) => a - b);
  if (shiftKey && from >= 0) { for (const box of boxes().slice(from, to + 1)) box.checked = target.checked; }
  lastPicked = target;
  show();
});
document.addEventListener("tracker:updated", show);
