// Adds and removes the rows of a sheet's skills, powers and items.
const NEW_ROW = "__row__";

function addRow(list) {
  const rows = list.querySelector(".name-row-list");
  const number = Number(rows.lastElementChild?.dataset.number ?? 0) + 1;
  rows.insertAdjacentHTML("beforeend", list.querySelector("template").innerHTML.replaceAll(NEW_ROW, number));
  rows.lastElementChild.querySelector("input").focus();
}

function removeRow(list, row) {
  const next = row.nextElementSibling?.querySelector("[data-remove-name]");
  row.remove();
  (next ?? list.querySelector("[data-add-name]")).focus();
}

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-name-rows]");
  if (target.matches("[data-add-name]")) addRow(list);
  if (target.matches("[data-remove-name]")) removeRow(list, target.closest(".name-row"));
});
