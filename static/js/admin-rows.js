// Adds, moves and removes rows in the admin's forms: guns, gear, and the tables of the house rules.
const NEW_ROW = "__row__";

function addRow(list) {
  const numbers = [...list.querySelectorAll(`[name="${list.dataset.rows}"]`)].map((input) =>
    Number(input.value)
  );
  const pattern = list.querySelector("template").innerHTML;
  const rows = list.querySelector("[data-row-list]");
  rows.insertAdjacentHTML("beforeend", pattern.replaceAll(NEW_ROW, Math.max(-1, ...numbers) + 1));
  rows.lastElementChild.querySelector("input:not([type=hidden]), select").focus();
}

function disableWhenFull(add) {
  const rows = add.closest("[data-rows]").querySelectorAll("[data-row]");
  add.disabled = rows.length >= Number(add.dataset.mostRows);
}

document.querySelectorAll("[data-add-row]").forEach(disableWhenFull);

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-rows]");
  const add = list?.querySelector("[data-add-row]");
  if (!add) return;
  const row = target.closest("[data-row]");
  if (target === add) addRow(list);
  if (target.matches("[data-remove-row]")) row.remove();
  if (target.matches("[data-raise-row]")) {
    row.previousElementSibling?.before(row);
    target.focus();
  }
  disableWhenFull(add);
  if (!target.isConnected) add.focus();
});

// Gear that follows the catalog keeps the catalog's figures out of sight, ready for "Own figures" to start from.
document.addEventListener("change", async ({ target }) => {
  const list = target.closest("[data-figures]");
  const row = target.closest("[data-row]");
  if (!list || !target.list || row.querySelector("[data-own]").checked) return;
  const response = await fetch(`${list.dataset.figures}?${new URLSearchParams({ name: target.value })}`);
  const figures = await response.json();
  for (const input of row.querySelectorAll("[data-own-figures] :is(input, select)")) {
    const text = figures[input.name.split("-").at(-1)];
    if (text === undefined) continue;
    if (input.type === "checkbox") input.checked = Boolean(text);
    else input.value = text;
  }
});

document.querySelector("[aria-invalid=true], .rule-table:has(.errorlist) input")?.focus();
