// @ts-check
// Counts down to the moments that a page names, by the server's clock rather than the device's.

import { locale } from "../lib/words.js";

/** @param {number} ms */
export function formatLeft(ms) {
  const all = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  if (hours >= 48) {
    const style = /** @type {const} */ ({ style: "unit", unit: "day", unitDisplay: "long" });
    return Math.floor(hours / 24).toLocaleString(locale(), style);
  }
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

/**
 * @param {string} selector
 * @param {(data: DOMStringMap, element: HTMLElement) => string} textOf
 */
function write(selector, textOf) {
  for (const element of document.querySelectorAll(selector)) {
    if (!(element instanceof HTMLElement)) continue;
    const text = textOf(element.dataset, element);
    if (element.textContent !== text) element.textContent = text;
  }
}

/** @param {string} drawnAt The server's time when it drew the page. */
export function runClocks(drawnAt) {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const sinceDrawn = entry ? performance.now() - entry.responseStart : 0;
  const ahead = Date.parse(drawnAt) + sinceDrawn - Date.now();
  const until = (at = "") => Math.max(0, Date.parse(at) - Date.now() - ahead || 0);
  const tick = () => {
    write("[data-until]", (data) => formatLeft(until(data.until) - until(data.from)));
    write("[data-go]", (data) => String(Math.ceil(until(data.go) / 1000) || ""));
    write("[data-start]", (_, time) => {
      const start = new Date(time.getAttribute("datetime") ?? "");
      return start.toLocaleString(locale(), { dateStyle: "full", timeStyle: "short" });
    });
  };
  // A part that has just arrived is filled in before it is painted.
  new MutationObserver(tick).observe(document.querySelector(".screen, #panel") ?? document.body, {
    childList: true,
  });
  setInterval(tick, 200);
  tick();
}
