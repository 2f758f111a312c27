// The line and the label that follow a drag. The speeds and their limits are the server's.
import * as view from "./view.js";

const byId = (id) => document.getElementById(id);

export const between = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
export const pointOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });
export const lengthText = (far) => `${Math.round(far).toLocaleString("en")} ${view.unit()}`;

/** `paces` lists each speed's name with how far it goes. */
export function moveText(far, paces) {
  const pace = paces.find(([, limit]) => Math.round(far) <= limit);
  const [name, most] = pace ?? paces.at(-1) ?? [];
  return pace
    ? `${lengthText(far)} · ${name}`
    : name
    ? `${name} stops at ${lengthText(most)}`
    : lengthText(far);
}

export function label(at, text) {
  const { x, y } = view.toScreen(at);
  const left = Math.max(70, Math.min(view.element().clientWidth - 70, x));
  // Its text is changed and not replaced, which would have the browser match the page's rules again.
  (byId("map-label").firstChild ?? byId("map-label").appendChild(new Text())).data = text;
  byId("map-label").style.translate = `${left}px ${Math.max(50, y)}px`;
}

export function line(from, to, text) {
  const [start, end] = [view.toScreen(from), view.toScreen(to)];
  byId("map-ruler").setAttribute("d", `M${start.x} ${start.y} ${end.x} ${end.y}`);
  label(to, text);
}

export function outline({ x, y, width, height, shape }) {
  const corner = view.toScreen({ x: x - width / 2, y: y - height / 2 });
  const [across, down] = [width * view.zoom(), height * view.zoom()];
  const figures = { ...corner, width: across, height: down, rx: shape === "circle" ? across : 0 };
  for (const [name, value] of Object.entries(figures)) byId("map-outline").setAttribute(name, value);
}

export function clear() {
  if (!view.element()) return;
  byId("map-ruler").removeAttribute("d");
  byId("map-outline").setAttribute("width", 0);
  byId("map-label").textContent = "";
}

/** A gesture that carries these tokens along with the pointer. `text(distance)` labels it. */
export function carrying(tokens, grabbed, text, onDrop) {
  const home = pointOf(tokens[0]);
  const way = (point) => ({ x: point.x - grabbed.x, y: point.y - grabbed.y });
  const putBack = () => (tokens.forEach((token) => (token.style.translate = "")), clear());
  return {
    move(point, event) {
      const { x, y } = way(point);
      for (const token of tokens) token.style.translate = `${x}px ${y}px`;
      line(home, { x: home.x + x, y: home.y + y }, text(Math.hypot(x, y), event));
    },
    // They stay where they were dropped until the server has answered.
    drop: (point, event) => Promise.resolve(onDrop(way(point), home, event)).finally(putBack),
    cancel: putBack,
  };
}

export const asText = (...numbers) => numbers.map((number) => number.toFixed(2)).join(" ");
