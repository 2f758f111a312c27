// Dragging a row by its number to another place in the order, with a mouse or a finger.
import { move } from "./actions.js";
import { byId } from "./parts.js";
import { idOf } from "./rows.js";

const order = byId("order");
let dragged = null;
let over = null;

function hover(row) {
  over?.classList.remove("drop-above", "drop-below");
  const isOwn = row === dragged || (row?.dataset.squad && row.dataset.squad === dragged.dataset.squad);
  over = isOwn ? null : row;
  if (!over) return;
  const isUpward = over.compareDocumentPosition(dragged) & Node.DOCUMENT_POSITION_FOLLOWING;
  over.classList.add(isUpward ? "drop-above" : "drop-below");
  // Its scroll margin brings the next row into view, so a long order can be crossed in one drag.
  over.scrollIntoView({ block: "nearest" });
}

function stop() {
  if (!dragged) return;
  hover(null);
  dragged.classList.remove("dragged");
  dragged = null;
}

order.addEventListener("pointerdown", ({ target, button }) => {
  if (button === 0 && target.closest(".grip")) dragged = target.closest("li");
});
document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!dragged) return;
  dragged.classList.add("dragged");
  hover(document.elementFromPoint(clientX, clientY)?.closest("#order > .combatant"));
});
document.addEventListener("pointerup", () => {
  if (over) move(idOf(dragged), idOf(over));
  stop();
});
document.addEventListener("pointercancel", stop);
