/** Listens on the document, so that elements which htmx swaps in later are covered too. */
export function addDelegatedListener<Target extends HTMLElement = HTMLElement>(
  type: string,
  selector: string,
  listener: (target: Target, event: Event) => void,
): void {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element ? event.target.closest<Target>(selector) : null;
    if (target) listener(target, event);
  });
}
