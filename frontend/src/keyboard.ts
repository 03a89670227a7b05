let previousKey = "";

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    const form = document.querySelector<HTMLFormElement>("form[data-unsaved]");
    if (form) event.preventDefault();
    form?.requestSubmit();
    return;
  }
  const editing =
    document.querySelector("form.changed") ||
    (event.target instanceof Element &&
      event.target.closest("input, textarea, select, .cm-editor, form[data-unsaved]"));
  if (editing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  } else if (previousKey === "g") {
    document.querySelector<HTMLElement>(`[data-go="${CSS.escape(event.key)}"]`)?.click();
  }
  previousKey = event.key;
  document.body.classList.toggle("going", previousKey === "g");
});
