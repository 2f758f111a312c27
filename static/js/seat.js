// A seated player's buttons and dialog. What an action changes arrives by the stream, like everything else.
import "./double-click.js";
import { enqueue, request } from "./requests.js";
import { clearToast } from "./toast.js";

const DONE = 204;
const dialog = document.getElementById("dialog");
const queued = new Set();
const realDice = document.getElementById("real-dice");
const scrolls = {};
let tab = document.querySelector("[name=tab]:checked").value;

/** The round and whose turn it is, as this page shows them. */
function shownTurn() {
  const acting = [...document.querySelectorAll("#order .acting")].map(({ id }) => id);
  return `${document.querySelector(".play-head").textContent} ${acting}`;
}

/** The GM often moves on before a player tries again, so a form that is still open stays a retry until the
 * player's next turn. */
function actionOf(source, path) {
  const turn = shownTurn();
  return {
    name: `${path}?${new URLSearchParams(source.matches("form") ? new FormData(source) : source.value)}`,
    canBeRetried: () => shownTurn() === turn || (source.isConnected && !document.querySelector(".my-turn")),
  };
}

async function send(source, verb, path) {
  const action = verb === "post" && actionOf(source, path);
  if (action) clearToast();
  const { status } = await request(verb, path, { source, action });
  if (status === DONE) dialog.close();
}

// Whatever an `hx-` attribute asks for joins the queue. A second request from one element is a repeated tap.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path, triggeringEvent } = event.detail;
  if (!triggeringEvent) return;
  event.preventDefault();
  // Odds follow every keystroke, but must not reopen a dialog that has since been closed.
  if (triggeringEvent.type === "input") return enqueue(() => dialog.open && send(elt, verb, path));
  if (queued.has(elt)) return;
  queued.add(elt);
  enqueue(() => send(elt, verb, path).finally(() => queued.delete(elt)));
});

dialog.addEventListener("htmx:afterSwap", () => {
  if (dialog.open) return;
  clearToast();
  const box = document.getElementById("id_own_dice");
  if (box) box.checked = realDice.checked;
  dialog.showModal();
});
dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());

// The switch and the dialogs' boxes are one choice, which the phone remembers.
realDice.checked = localStorage.getItem("real-dice") === "true";
document.addEventListener("change", ({ target }) => {
  if (target.name !== "own_dice") return;
  realDice.checked = target.checked;
  localStorage.setItem("real-dice", target.checked);
});

// Each tab keeps its own place. By the time of the change a shorter tab has already moved the page.
document.addEventListener("scroll", () => {
  if (document.querySelector("[name=tab]:checked").value === tab) scrolls[tab] = scrollY;
});
document.querySelector(".phone-tabs").addEventListener("change", ({ target }) => {
  tab = target.value;
  scrollTo({ top: scrolls[tab] ?? 0, behavior: "instant" });
});
