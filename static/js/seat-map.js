// A seated player's map: a tap or a drag of their token opens a move, and a tap can aim a grenade.
import { formValues } from "./form-values.js";
import { page } from "./map/gestures.js";
import * as ruler from "./map/ruler.js";
import { enqueue, request } from "./requests.js";
import { clearToast, toast } from "./toast.js";

const dialog = document.getElementById("dialog");
let aiming = null; // the attack's form, as it was when the player went to the map

const open = (path, values) =>
  enqueue(() => request("get", path, { source: dialog, target: dialog, values }));
const moveTo = ({ x, y }) => open("do/move/", { goal: `at:${ruler.asText(x, y)}` });

function aimAt({ x, y }) {
  aiming.set("aim", ruler.asText(x, y));
  open("do/attack/", aiming);
  aiming = null;
  clearToast();
}

page.grab = ({ target }, point) => {
  if (aiming) return { click: aimAt };
  const button = document.getElementById("do-move");
  if (!button) return {};
  const token = target.closest(".token");
  if (!token) return { click: moveTo };
  if (token.dataset.token !== button.dataset.moves) {
    return { click: () => open("do/move/", { goal: `who:${token.dataset.token}` }) };
  }
  const text = (far) => ruler.moveText(far, JSON.parse(button.dataset.paces));
  return ruler.carrying(
    [token],
    point,
    text,
    (way, home) => moveTo({ x: home.x + way.x, y: home.y + way.y }),
  );
};

dialog.addEventListener("click", ({ target }) => {
  if (target.id !== "aim-on-map") return;
  aiming = formValues(target.form);
  dialog.close();
  document.querySelector("[name=tab][value=map]").click();
  toast("Tap where it should land.", "note");
});
dialog.addEventListener("htmx:afterSwap", () => (aiming = null));
// A new target takes the place of a point.
dialog.addEventListener("change", ({ target }) => {
  if (target.name === "target" && target.form.aim) target.form.aim.value = "";
}, true);
