// The players' page: shows what the server pushes, and says whether it is still connected.
import { morph } from "./morph.js";
import { watch } from "./stream.js";

const WORDS = {
  live: "● Live",
  offline: "○ Offline, reconnecting…",
  gone: "This link has been replaced. Ask your GM for the new one.",
};
const table = document.getElementById("table");
const status = document.getElementById("link-status");
const isSeated = Boolean(table.closest("[data-seated]"));

// On a TV nobody can scroll, so the page keeps the turn in view.
// A phone buzzes once when its player's turn comes.
let wasMyTurn = Boolean(table.querySelector(".my-turn"));
function followTurn() {
  const isMyTurn = Boolean(table.querySelector(".my-turn"));
  if (isMyTurn && !wasMyTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  wasMyTurn = isMyTurn;
  if (!isSeated && matchMedia("(min-width: 900px)").matches) {
    table.querySelector("#order .acting")?.scrollIntoView({ block: "start", behavior: "instant" });
  }
}

// The map's scripts are fetched only for a fight that has one. Another fight's map is fitted afresh.
let mapped = null;
async function followMap() {
  const mapTab = document.querySelector("[name=tab][value=map]");
  if (mapTab?.checked && !document.getElementById("map")) document.querySelector("[name=tab]").click();
  if (!document.getElementById("map-view")) return;
  await import(isSeated ? "./seat-map.js" : "./map/gestures.js");
  const { refresh } = await import("./map/view.js");
  const title = table.querySelector("h1")?.textContent;
  refresh(title !== mapped);
  mapped = title;
}
followMap();

watch(isSeated ? "stream/?seat" : "stream/", {
  onHtml(html) {
    morph(table, html);
    htmx.process(table);
    followTurn();
    followMap();
  },
  onStatus(now) {
    // A released seat can still watch.
    if (now === "gone" && isSeated) return location.reload();
    status.textContent = WORDS[now];
    status.dataset.status = now;
    if (now === "gone") table.replaceChildren();
  },
});
