// A picture that is too large is refused as it is chosen. Sent, it would take long and lose the rest of its form.
document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  input.parentElement.querySelectorAll(".picture-fault, .errorlist, .invalid-feedback").forEach((old) =>
    old.remove()
  );
  input.classList.remove("is-invalid");
  input.removeAttribute("aria-invalid");
  if (input.files[0]?.size > Number(input.dataset.mostBytes)) {
    input.value = "";
    const fault = Object.assign(document.createElement("div"), { className: "picture-fault bad" });
    fault.setAttribute("role", "alert");
    fault.textContent = input.dataset.tooLarge;
    input.after(fault);
  } else {
    // On the input, Enter would open the list of files again.
    input.form.querySelector(".dialog-foot .btn-primary")?.focus();
  }
});
