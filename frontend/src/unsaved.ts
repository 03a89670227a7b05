import { addDelegatedListener } from "./dom";

const serializeForm = (form: HTMLFormElement): string => JSON.stringify([...new FormData(form)]);

const initialValues = new Map(
  [...document.querySelectorAll<HTMLFormElement>("form[data-unsaved]")].map((form) => [form, serializeForm(form)]),
);

addDelegatedListener<HTMLFormElement>("input", "form[data-unsaved]", (form) => {
  form.classList.toggle("changed", serializeForm(form) !== initialValues.get(form));
});

// The header means that the form's input is saved. htmx would dispatch it as an event only after starting the redirect.
document.addEventListener("htmx:after:request", (event) => {
  if (event.detail.ctx.response?.headers.get("HX-Trigger") === "saved") {
    document.querySelector("form.changed")?.classList.remove("changed");
  }
  // The change is saved even if the user cancels the redirect to keep unsaved input.
  if (event.detail.ctx.response?.headers.has("HX-Redirect"))
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("form.changed")) event.preventDefault();
});
