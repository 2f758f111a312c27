// Dragging an open encounter by its handle. Pointer events serve a mouse and a finger alike.
let dragged = null;

const marked = () => document.querySelector("#open [data-drop]");

/** Marks where it would land: beside the row of its own campaign that is level with the pointer. */
function mark(y) {
  marked()?.removeAttribute("data-drop");
  const rows = [...document.querySelectorAll(`#open [data-campaign="${dragged.dataset.campaign}"]`)];
  const level = rows.find((row) => y < row.getBoundingClientRect().bottom) ?? rows.at(-1);
  if (level !== dragged) {
    level.dataset.drop = rows.indexOf(level) < rows.indexOf(dragged) ? "before" : "after";
  }
}

function letGo() {
  marked()?.removeAttribute("data-drop");
  dragged?.classList.remove("dragged");
  dragged = null;
}

document.addEventListener("pointerdown", ({ target, pointerId, button }) => {
  if (button || !target.matches("#open .handle")) return;
  target.setPointerCapture(pointerId);
  dragged = target.closest("li");
  dragged.classList.add("dragged");
});
document.addEventListener("pointermove", ({ clientY }) => dragged && mark(clientY));
document.addEventListener("pointercancel", letGo);
document.addEventListener("pointerup", () => {
  const beside = marked()?.dataset;
  if (beside) {
    htmx.ajax("POST", dragged.dataset.move, { source: "#open", values: { [beside.drop]: beside.encounter } });
  }
  letGo();
});
