// A message under a field in a row. It floats outside the rows, so that an update does not sweep it away.
let faulty = null;

export function showFieldError(field, text) {
  clearFieldError();
  const note = Object.assign(document.createElement("p"), {
    id: "field-error",
    textContent: text,
    role: "alert",
  });
  (field.closest("dialog") ?? document.querySelector("main")).append(note);
  const box = field.getBoundingClientRect();
  note.style.top = `${Math.min(box.bottom + 4, innerHeight - note.offsetHeight - 4)}px`;
  note.style.left = `${Math.max(8, Math.min(box.left, innerWidth - note.offsetWidth - 8))}px`;
  faulty = field;
  field.setAttribute("aria-describedby", note.id);
  field.focus();
  field.select();
}

export function clearFieldError() {
  document.getElementById("field-error")?.remove();
  faulty?.removeAttribute("aria-describedby");
  faulty = null;
}

for (const name of ["input", "focusout"]) {
  document.addEventListener(name, ({ target }) => target === faulty && clearFieldError());
}
