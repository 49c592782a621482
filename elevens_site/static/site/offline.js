// @ts-check
// Asks the service worker to store practice, once a page with no race on it has been left alone.

import { chosenLanguage } from "./language.js";

const IDLE_MS = 1500;

async function keep() {
  if (document.hidden || document.querySelector("[data-attempt][data-socket]")) return;
  await navigator.serviceWorker.register("/service-worker.js");
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ language: chosenLanguage(), store: true });
}

export function keepWhenIdle() {
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    // Blocked storage blocks service workers too, and so does a site without https.
    timer = setTimeout(() => keep().catch(() => {}), IDLE_MS);
  };
  try {
    const workers = navigator.serviceWorker;
    workers.addEventListener("controllerchange", wait);
    addEventListener("languagechosen", () => {
      workers.controller?.postMessage({ language: chosenLanguage() });
    });
    // A worker that has just been installed does not yet see this page's navigations.
    addEventListener("submit", () => {
      clearTimeout(timer);
      workers.getRegistration().then((found) => found?.active?.postMessage({}));
    });
  } catch {
    return;
  }
  for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, wait);
}
