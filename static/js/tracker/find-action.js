// `/` finds any action by name, for those whom the GM has in view.
import { press } from "./actions.js";
import * as dialogs from "./dialogs.js";
import { byId } from "./parts.js";
import { selected } from "./selection.js";
import { holdingKeys } from "./type-ahead.js";

export const findAction = () =>
  holdingKeys(async () => {
    const inView = { sheet: byId("sheet").dataset.who ?? "", target: byId("p-target")?.value ?? "" };
    return (await dialogs.open("find/", { ...inView, selected: selected() })).ok;
  });

document.addEventListener("click", ({ target }) => target.closest("#find-action") && findAction());

// Queued behind the search, so that it is the first of what all the typed letters find.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "find") return;
  event.preventDefault();
  holdingKeys(() => press(byId("found")?.querySelector("button")));
});
