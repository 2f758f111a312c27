/** A form's values, with those of the button that was pressed. `new FormData(form, button)` would throw for a
 * button that an update has since replaced, and an old browser would leave the button out. */
export function formValues(form, button) {
  const values = new FormData(form);
  if (button?.name) values.append(button.name, button.value);
  return values;
}
