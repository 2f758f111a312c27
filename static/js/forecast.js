// A forecast asks for one batch after another, so one failed request must not leave it looking busy.
const RETRY_MS = 1000;
// What a proxy answers while the server restarts.
const UNREACHABLE = [502, 503, 504];
const form = document.getElementById("forecast-run");
let timer;

function say(text) {
  const note = Object.assign(document.createElement("p"), { className: "alert alert-warning" });
  note.textContent = text;
  document.getElementById("forecast-status").replaceChildren(note);
}

function retry({ formData }) {
  say("The server did not answer. Trying again…");
  const stop = formData.has("stop") && document.getElementById("forecast-stop");
  timer = setTimeout(() => (stop ? stop.click() : htmx.trigger(form, "forecast-more")), RETRY_MS);
}

function giveUp(xhr) {
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(isPlain ? xhr.responseText : `The forecast stopped (error ${xhr.status}). Reload the page.`);
  document.getElementById("forecast-progress").hidden = true;
}

form.addEventListener("htmx:beforeRequest", () => clearTimeout(timer));
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  form.addEventListener(failure, (event) => {
    // The forecast says it in its own place, rather than in page.js's toast.
    event.stopPropagation();
    const { xhr, requestConfig } = event.detail;
    if (!xhr.status || UNREACHABLE.includes(xhr.status)) retry(requestConfig);
    else giveUp(xhr);
  });
}
