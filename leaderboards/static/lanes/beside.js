// @ts-check
// The lanes beside a ranked table, which tells them of its racer by events.

import { Lanes } from "./lanes.js";

const PASS_BUZZ_MS = 15;

/** @param {HTMLElement} root */
function start(root) {
  const lanes = new Lanes(root);
  const { dataset } = document.documentElement;
  /** @param {Event} event */
  const detail = (event) => /** @type {CustomEvent} */ (event).detail;

  addEventListener("attempt-followed", (event) => lanes.seat(detail(event) ?? undefined));
  addEventListener("attempt-moved", (event) => {
    const { cleared, ms } = detail(event);
    lanes.reach(cleared, ms);
  });
  lanes.onPass = () => {
    if (dataset.sound === "on" && !dataset.lanes) navigator.vibrate?.(PASS_BUZZ_MS);
  };
}

const root = globalThis.document?.getElementById("lanes");
if (root) start(root);
