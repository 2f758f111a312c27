// The tracker's requests. They go one at a time, in the order of the keys and clicks that caused them, so
// "3, Enter, N" typed faster than the server answers still means target, fire, next turn.
import { answered, keyFor } from "../once.js";
import { applyParts, byId } from "./parts.js";

const BAD_INPUT = 422;
const { url, csrf } = byId("tracker").dataset;
const wire = byId("wire");

export const handlers = {};
let queue = Promise.resolve();
let waiting = 0;
let reply = null;
let isQuiet = false;

/** Runs `task` after all earlier ones. It should read the page only then. */
export function enqueue(task) {
  waiting += 1;
  wire.dataset.busy = "";
  queue = queue.then(task).catch(reportError).finally(() => {
    waiting -= 1;
    if (!waiting) delete wire.dataset.busy;
  });
  return queue;
}

/**
 * Resolves to { ok, text, hasDialog }. With `quiet`, the caller shows a refusal itself.
 * `name` tells one action from another, for its request key.
 */
export async function send(method, path, values, { quiet = false, name = path } = {}) {
  const isAction = method === "POST" && path !== "preview/";
  const headers = { "X-CSRFToken": csrf, ...(isAction && { "X-Request-Key": keyFor(name) }) };
  reply = null;
  isQuiet = quiet;
  await htmx.ajax(method, url + path, { source: wire, target: wire, swap: "parts", values, headers }).catch(
    () => {},
  );
  if (isAction && reply) answered(reply.status);
  const isPlain = reply?.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return {
    ok: reply?.status === 200,
    text: isPlain ? reply.responseText : "",
    hasDialog: Boolean(reply?.responseText.includes('<div id="dialog-body">')),
  };
}

wire.addEventListener("htmx:beforeSwap", ({ detail }) => {
  reply = detail.xhr;
  const isHtml = reply.getResponseHeader("Content-Type")?.startsWith("text/html");
  if (reply.status === BAD_INPUT && isHtml) Object.assign(detail, { shouldSwap: true, isError: false });
  else if (isQuiet && !isHtml && !detail.shouldSwap) detail.isError = false;
});

htmx.defineExtension("parts", {
  handleSwap(style, target, fragment) {
    if (style !== "parts") return false;
    applyParts(fragment, handlers);
    return [];
  },
});
wire.setAttribute("hx-ext", "parts");
