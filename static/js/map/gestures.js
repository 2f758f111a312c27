// Mouse, fingers and keys on the map. Dragging the ground pans it, unless the page's `grab` wants the drag.
import * as view from "./view.js";

const DRAG_PX = 5;
const KEY_PX = 60;
const pointers = new Map();
let gesture = null;

/** `grab(event, point)` gives { move(point), drop(point, event), click(point, event), cancel() }, or any of them. */
export const page = { grab: () => ({}) };

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const isOnMap = ({ target }) => target.closest?.("#map-view") && !target.closest("button, #map-hint");

export function cancel() {
  gesture?.cancel?.();
  gesture = null;
}

document.addEventListener("pointerdown", (event) => {
  if (!isOnMap(event) || event.button) return;
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) return cancel();
  gesture = { ...page.grab(event, view.toMap(event)), start: event, isDragging: false };
});
// The focus stays where it was, so that the hotkeys go on working.
document.addEventListener("mousedown", (event) => isOnMap(event) && event.preventDefault());

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((each) => each !== last);
  if (gesture && !gesture.isDragging && apart(event, gesture.start) < DRAG_PX) return;
  pointers.set(event.pointerId, event);
  if (gesture) gesture.isDragging = true;
  if (other) view.zoomBy(apart(event, other) / (apart(last, other) || 1), view.toMap(other));
  else if (gesture?.move) gesture.move(view.toMap(event), event);
  else view.panBy(event.clientX - last.clientX, event.clientY - last.clientY);
});

document.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId) || !gesture) return;
  const ended = gesture;
  gesture = null;
  if (view.element()) (ended.isDragging ? ended.drop : ended.click)?.(view.toMap(event), event);
});
document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && cancel());

document.addEventListener("wheel", (event) => {
  if (!isOnMap(event)) return;
  event.preventDefault();
  view.zoomBy(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 300), view.toMap(event));
}, { passive: false });

document.addEventListener("click", ({ target }) => {
  const factor = target.closest("[data-zoom]")?.dataset.zoom;
  if (factor) factor === "fit" ? view.fit() : view.zoomBy(Number(factor));
});

const KEYS = {
  ArrowLeft: () => view.panBy(KEY_PX, 0),
  ArrowRight: () => view.panBy(-KEY_PX, 0),
  ArrowUp: () => view.panBy(0, KEY_PX),
  ArrowDown: () => view.panBy(0, -KEY_PX),
  "+": () => view.zoomBy(1.5),
  "=": () => view.zoomBy(1.5),
  "-": () => view.zoomBy(1 / 1.5),
  0: view.fit,
};
document.addEventListener("keydown", (event) => {
  if (event.target.id !== "map-view" || !KEYS[event.key] || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
}, true);
