import { addDelegatedListener } from "./dom";

addDelegatedListener<HTMLFormElement>("change", "form[data-autosubmit]", (form, event) => {
  if (event.target instanceof HTMLSelectElement) form.requestSubmit();
});

addDelegatedListener("click", "dialog [data-close]", (button, event) => {
  event.preventDefault();
  button.closest("dialog")?.close();
});

addDelegatedListener("click", "[data-dismiss]", (button) => button.parentElement?.remove());

addDelegatedListener("click", "[data-copy]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copy ?? "");
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 1200);
});

addDelegatedListener("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the server reads it, and the Cookie Store API is not in every browser
  document.cookie = `hookbeans-theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

addDelegatedListener("click", "[data-add-row]", (button) => {
  const rows = button.closest("[data-rows]");
  const template = rows?.querySelector("template");
  if (!template) return;
  template.before(template.content.cloneNode(true));
  template.previousElementSibling?.querySelector<HTMLElement>("input:not([type=hidden]), textarea, select")?.focus();
});

// These are textareas so that long values wrap. Shift+Enter adds a line.
addDelegatedListener<HTMLTextAreaElement>("keydown", "textarea[data-enter-submits]", (textarea, event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  textarea.form?.requestSubmit();
});

addDelegatedListener("click", "[data-remove-row]", (button) => {
  const rows = button.closest("[data-rows]");
  button.closest("[data-row]")?.remove();
  rows?.querySelector<HTMLElement>("[data-add-row]")?.focus();
  rows?.dispatchEvent(new Event("input", { bubbles: true }));
});

function closeMenus(except: EventTarget | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>("details.menu[open]")) {
    if (!(except instanceof Node && menu.contains(except))) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// After Back, a page from the cache would show the selection that navigated away from it.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const form of document.querySelectorAll<HTMLFormElement>("form[data-autosubmit]")) form.reset();
});

addDelegatedListener<HTMLFormElement>("formdata", "form[data-include]", (form, event) => {
  const select = document.querySelector<HTMLSelectElement>(form.dataset.include ?? "");
  if (select && event instanceof FormDataEvent) event.formData.set(select.name, select.value);
});
