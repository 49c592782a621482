// What any page may have: dialogs, sharing, a countdown, and the service worker.

import { gettext, locale } from "../lib/words.js";
import { guardForms } from "./forms.js";
import { offerLanguages } from "./language.js";
import { keepWhenIdle } from "./offline.js";

guardForms();
offerLanguages();
keepWhenIdle();

addEventListener("keydown", ({ key, target }) => {
  if (!["?", "؟", "？"].includes(key) || target.closest("input, textarea, dialog")) return;
  document.getElementById("help").showModal();
});

addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-dialog]")?.dataset.dialog)?.showModal();
  const button = target.closest("[data-share]");
  if (button) share(button);
});

// A fragment names the script that it needs, so that no page carries it before then.
addEventListener("htmx:load", ({ target }) => {
  for (const part of target.querySelectorAll("[data-script]")) import(part.dataset.script);
});

async function share(button) {
  const text = button.dataset.share || location.href;
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) await navigator.share({ text });
    else {
      await navigator.clipboard.writeText(text);
      const label = (button.dataset.label ??= button.textContent);
      button.textContent = gettext("Copied");
      setTimeout(() => (button.textContent = label), 1500);
    }
  } catch (error) {
    if (error.name !== "AbortError") prompt(gettext("Copy this:"), text);
  }
}

const tab = document.querySelector(".tabs.scroll [aria-current]");
if (tab) tab.parentNode.scrollLeft = tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2;

const countdown = document.querySelector("[data-countdown-ms]");
if (countdown) {
  // It counts from the server's figure, so a device with the wrong time agrees with the rest.
  const endsAt = Date.now() + Number(countdown.dataset.countdownMs);
  const local = document.querySelector("[data-local-time]");
  const style = { hour: "numeric", minute: "2-digit" };
  // The browser's own region knows best whether its clock has 12 hours or 24.
  style.hourCycle = new Intl.DateTimeFormat([], style).resolvedOptions().hourCycle;
  const time = new Date(local.dateTime).toLocaleTimeString(locale(), style);
  local.textContent = gettext("%(time)s your time", { time });
  const tick = () => {
    const left = endsAt - Date.now();
    countdown.textContent = new Date(Math.max(left, 0)).toISOString().slice(11, 19);
    // Everybody's countdown ends at once, so their reloads are spread out.
    if (left <= 0) setTimeout(() => location.reload(), Math.random() * 3000);
    else setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}
