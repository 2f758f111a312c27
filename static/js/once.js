// An action counts once, however it is clicked and whatever the network does.
let unanswered = null;

/** An action that got no answer keeps its key, so trying it again cannot make it count twice. */
export function keyFor(name) {
  // `randomUUID` needs HTTPS, which a table's Wi-Fi does not have.
  if (unanswered?.name !== name) {
    unanswered = { name, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  return unanswered.key;
}

/** A proxy's or the server's failure does not say whether the action was carried out. */
export function answered(status) {
  if (status && status < 500) unanswered = null;
}

// The second click of a double click is nobody's intention.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
