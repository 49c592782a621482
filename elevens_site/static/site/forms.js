// @ts-check
// A second tap on a form would cancel the first one's answer and start the wait again.

/** After this long the answer may be lost, so a tap goes through. The server knows a repeat. */
const PATIENCE_MS = 4000;

/** Lets each form post once while its answer is awaited. */
export function guardForms() {
  /** @param {Element} form */
  const release = (form) => form.removeAttribute("aria-busy");

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (method !== "post" || event.defaultPrevented) return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(release, PATIENCE_MS, form);
  });

  // Back can bring a page out of the browser's memory just as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) document.querySelectorAll("form[aria-busy]").forEach(release);
  });
}
