// @ts-check
// A friend's link names their attempt. The tab keeps it through the lesson, Start and a reload.

function carry() {
  const key = `elevens.ghost.${location.pathname.split("/")[2]}`;
  let ghost = new URLSearchParams(location.search).get("ghost");
  try {
    if (ghost) sessionStorage.setItem(key, ghost);
    else ghost = sessionStorage.getItem(key);
  } catch {
    // Storage is blocked, so the race goes on with other rivals.
  }
  /** @type {HTMLElement | null} */
  const side = document.querySelector("[data-feed^='/ws/lanes/']");
  if (side && ghost) side.dataset.feed += `?${new URLSearchParams({ ghost })}`;
}

if (globalThis.document) carry();
