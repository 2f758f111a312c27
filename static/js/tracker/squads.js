// A squad's row: folding it, and standing in for whichever of its members is the target.
import { byId } from "./parts.js";

const order = byId("order");
const unfolded = new Set(JSON.parse(sessionStorage.getItem("unfolded")));

export const squadRows = () => [...order.querySelectorAll(".squad")];
export const membersOf = (
  squad,
) => [...order.querySelectorAll(`.member[data-squad="${squad.dataset.squad}"]`)];

/** The row that is in view for this one: its squad's, if that is folded. */
export const inView = (row) =>
  row?.matches(".member:not(.unfolded)") ? byId(`squad-${row.dataset.squad}`) : row;

function draw() {
  for (const squad of squadRows()) {
    const [isOpen, members] = [unfolded.has(squad.dataset.squad), membersOf(squad)];
    for (const row of [squad, ...members]) row.classList.toggle("unfolded", isOpen);
    squad.querySelector(".squad-fold").setAttribute("aria-expanded", isOpen);
    const aimed = members.find((row) => row.matches(".targeted"));
    squad.dataset.who = aimed?.dataset.who ?? squad.dataset.front;
    squad.classList.toggle("targeted", Boolean(aimed) && !isOpen);
    squad.querySelector(".aimed").textContent = aimed && !isOpen
      ? aimed.querySelector(".name").textContent
      : "";
  }
}

export function toggleFold(row) {
  const squad = row?.dataset.squad;
  if (!squad) return;
  if (!unfolded.delete(squad)) unfolded.add(squad);
  sessionStorage.setItem("unfolded", JSON.stringify([...unfolded]));
  draw();
}

order.addEventListener(
  "click",
  ({ target }) => target.matches(".squad-fold") && toggleFold(target.closest("li")),
);
// The target is marked again after every update, which has also put the rows back as the server drew them.
document.addEventListener("tracker:targeted", draw);
