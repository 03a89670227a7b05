import htmx from "htmx.org";
import { addDelegatedListener } from "./dom";

// An error response leaves the page, and its unsaved input, as it is.
// @ts-expect-error: htmx accepts status patterns here, but its declarations allow only numbers
htmx.config.noSwap = [204, 304, "4xx", "5xx"];
htmx.config.history = "reload";
htmx.config.defaultTimeout = 0;

function showErrorBanner(text: string): void {
  const banner = document.getElementById("error-banner");
  if (!banner) return;
  banner.textContent = text;
  banner.hidden = text === "";
  if (text) document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
}

document.addEventListener("htmx:after:request", (event) => {
  const status = event.detail.ctx.response?.status ?? 0;
  if (status === 401 || status === 403) {
    showErrorBanner(
      "This page is no longer signed in. Copy anything that you typed, then open the link that the console printed.",
    );
  } else {
    showErrorBanner(
      status >= 400 ? `The console could not do that (status ${status}). What you typed is still here.` : "",
    );
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  const aborted = error instanceof DOMException && error.name === "AbortError";
  if (ctx && !ctx.response && !aborted) showErrorBanner("The console is not running. What you typed is still here.");
});

// A search replaces the URL, which the link that reveals secrets must follow.
document.addEventListener("htmx:after:history:replace", () => {
  const link = document.querySelector<HTMLAnchorElement>("a[data-reveal]");
  if (!link) return;
  const url = new URL(location.href);
  if (url.searchParams.has("reveal")) url.searchParams.delete("reveal");
  else url.searchParams.set("reveal", "true");
  link.href = url.href;
});

// Polling pauses while a swap would discard the focus or the text selection.
addDelegatedListener("htmx:before:request", "[data-live]", (live, event) => {
  const reading = live.contains(document.activeElement) || getSelection()?.isCollapsed === false;
  const paused = document.querySelector<HTMLInputElement>("[data-live-switch]")?.checked === false;
  document.querySelector("[data-live-paused]")?.toggleAttribute("hidden", !reading || paused);
  if (event.target === live && (document.hidden || reading || paused)) event.preventDefault();
});

addDelegatedListener<HTMLDialogElement>("htmx:after:settle", "dialog", (dialog) => {
  if (!dialog.open) dialog.showModal();
  dialog.querySelector<HTMLElement>("[data-focus]")?.focus();
});
