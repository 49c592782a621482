// Small comforts around the boards that htmx keeps live.

const { body } = document;
let [state, pressing, heldBack] = [document.querySelector("[data-state]")?.dataset.state, false, ""];

htmx.config.wsReconnectDelay = (tries) => Math.random() * Math.min(1000 * 2 ** tries, 8000);

function tidy() {
  // The feed sends everybody the same rows, so the viewer's own is marked here.
  const seen = new Set();
  const you = document.querySelector("[data-you]")?.dataset.you;
  for (const row of document.querySelectorAll("li[data-player]")) {
    if (seen.has(row.dataset.player)) row.remove();
    seen.add(row.dataset.player);
    row.classList.toggle("you", row.dataset.player === you);
  }
  // Parts that are the viewer's own fetch themselves again when the shared state moves on.
  const now = document.querySelector("[data-state]")?.dataset.state;
  if (now !== state) htmx.trigger(body, "state-changed");
  state = now;
}

// A row that is replaced under a finger would lose the tap.
body.addEventListener("pointerdown", ({ target }) => (pressing = !!target.closest("#standings")));
body.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!pressing) return;
  event.preventDefault();
  heldBack += event.detail.message;
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () =>
    setTimeout(() => {
      if (heldBack) htmx.swap(body, heldBack, { swapStyle: "none" });
      [pressing, heldBack] = [false, ""];
    }, 50),
  );
}
// A part that failed to load asks again, or a racer could miss a round.
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  body.addEventListener(type, ({ detail }) => {
    const isPassing = !detail.xhr.status || detail.xhr.status >= 500;
    if (isPassing) setTimeout(() => htmx.trigger(body, "state-changed"), 1500);
  });
}
body.addEventListener("htmx:wsAfterMessage", tidy);
body.addEventListener("htmx:afterSettle", tidy);
tidy();
