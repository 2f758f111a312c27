// Drawing, moving and resizing places, and fitting the picture under the map.
import { cancel } from "../map/gestures.js";
import * as ruler from "../map/ruler.js";
import { openWith, post } from "./actions.js";
import { byId } from "./parts.js";

const SMALLEST = 0.1;
const HINTS = {
  rectangle: "Drag from one corner of the place to the other.",
  circle: "Drag from the middle of the place to its edge.",
  scale: "Drag along something in the picture whose length you know.",
  slide: "Drag the picture.",
  put: "Drag anyone anywhere. No rule is applied.",
};
let chosen = "";
export const tool = () => chosen;

function choose(name) {
  chosen = name;
  byId("map-hint").hidden = !name;
  byId("map-hint").firstElementChild.textContent = HINTS[name] ?? "";
  byId("map-view").dataset.chosenTool = name;
}

const inFigures = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, is]) => [name, typeof is === "number" ? ruler.asText(is) : is]),
  );

function spanning(shape, from, to) {
  const across = Math.max(SMALLEST, 2 * ruler.between(from, to));
  if (shape === "circle") return { shape, ...from, width: across, height: across };
  const [width, height] = [to.x - from.x, to.y - from.y].map((side) => Math.max(SMALLEST, Math.abs(side)));
  return { shape, x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width, height };
}

/** `outlineAt(point)` is the place as it would be if it were dropped there. */
function outlining(outlineAt, onDrop) {
  return {
    move(point) {
      const { width, height, shape } = outlineAt(point);
      ruler.outline(outlineAt(point));
      ruler.label(
        point,
        shape === "circle" ? ruler.lengthText(width) : `${Math.round(width)} × ${ruler.lengthText(height)}`,
      );
    },
    drop: (point) => onDrop(inFigures(outlineAt(point))).finally(ruler.clear),
    cancel: ruler.clear,
  };
}

function measuring(from, onDrop) {
  return {
    move: (to) => ruler.line(from, to, ruler.lengthText(ruler.between(from, to))),
    drop: (to) => onDrop(to).finally(ruler.clear),
    cancel: ruler.clear,
  };
}

function sliding(from, onDrop) {
  const way = (to) => ({ x: to.x - from.x, y: to.y - from.y });
  const shift = ({ x, y }) =>
    byId("map-ground").querySelector(".backdrop")?.style.setProperty("translate", `${x}px ${y}px`);
  const putBack = () => shift({ x: 0, y: 0 });
  return { move: (to) => shift(way(to)), drop: (to) => onDrop(way(to)).finally(putBack), cancel: putBack };
}

/** Each tool but "put" is for one drag. */
export function grabWithTool(from) {
  const [name, once] = [chosen, (sent) => (choose(""), sent)];
  if (name === "scale") {
    return measuring(
      from,
      (to) => once(openWith("do/scale-picture/", inFigures({ ...from, to_x: to.x, to_y: to.y }))),
    );
  }
  if (name === "slide") return sliding(from, (way) => once(post("do/shift-picture/", inFigures(way))));
  if (name !== "rectangle" && name !== "circle") return null;
  return outlining((to) => spanning(name, from, to), (values) => once(openWith("do/draw-place/", values)));
}

/** By its name or its corner. The rest of a place is ground, to pan by and to aim at. */
export function grabPlace(handle, from) {
  if (!handle.closest(".place-name, .resizer")) return null;
  const place = handle.closest(".place");
  const { shape, place: item } = place.dataset;
  const [middle, width, height] = [
    ruler.pointOf(place),
    Number(place.dataset.width),
    Number(place.dataset.height),
  ];
  const moved = (to) => ({ shape, width, height, x: middle.x + to.x - from.x, y: middle.y + to.y - from.y });
  const resized = (to) =>
    shape === "circle"
      ? spanning(shape, middle, { x: middle.x + Math.max(to.x - middle.x, to.y - middle.y, 0), y: middle.y })
      : spanning(shape, { x: middle.x - width / 2, y: middle.y - height / 2 }, to);
  return {
    ...outlining(
      handle.matches(".resizer") ? resized : moved,
      (values) => post("do/shape-place/", { item, ...values }),
    ),
    click: () => openWith("do/change-place/", { item }),
  };
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool]");
  if (button) choose(button.dataset.tool);
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  cancel();
  choose("");
});
