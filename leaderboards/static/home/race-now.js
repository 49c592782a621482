// @ts-check
// Strangers share one copy of the home page, so its form has no token until their cookie gives one.

function offer() {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("race-now"));
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  // Left as it is, the form opens the page that has the same button.
  if (!token) return;
  const field = { type: "hidden", name: "csrfmiddlewaretoken", value: token };
  form.append(Object.assign(document.createElement("input"), field));
  Object.assign(form, { method: "post", action: form.dataset.start });
}

globalThis.document?.addEventListener("DOMContentLoaded", offer);
