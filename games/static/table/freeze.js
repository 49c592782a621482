// @ts-check
// Freezes a race's table after a miss, and shows for how long.
//
// The penalty is kept for the whole browser, so neither a reload nor another tab sheds it.

import { gettext } from "../lib/words.js";
import { afterMiss, NONE, SLIPS } from "./penalty.js";

const KEY = "elevens.freeze";

export class Freeze {
  isOn = false;
  #penalty = NONE;
  #root;
  #onChange;
  #sign = Object.assign(document.createElement("p"), { className: "freeze" });
  /** @type {Animation | undefined} */
  #draining;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #thaw;

  /**
   * @param {HTMLElement} root The table.
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
    this.#sign.setAttribute("role", "status");
    root.after(this.#sign);
    addEventListener("storage", ({ key }) => key === KEY && this.#load());
    this.#load();
  }

  miss() {
    this.#penalty = afterMiss(this.#penalty, Date.now());
    try {
      localStorage.setItem(KEY, JSON.stringify({ format: 1, ...this.#penalty }));
    } catch {
      // Storage is full or blocked. This page still freezes.
    }
    this.#show();
  }

  #load() {
    try {
      const { format, at, until, run } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
      // A miss in the future means that the device's clock has been set back since.
      const isSound = format === 1 && [at, until, run].every(Number.isInteger) && at <= Date.now();
      if (isSound) this.#penalty = { at, until, run };
    } catch {
      // What cannot be read freezes nothing.
    }
    this.#show();
  }

  #show() {
    const { at, until, run } = this.#penalty;
    const leftMs = until - Date.now();
    clearTimeout(this.#thaw);
    this.#draining?.cancel();
    if (leftMs <= 0) return this.#set("");
    this.#set(
      run > SLIPS
        ? gettext("Many wrong moves: frozen for longer")
        : gettext("A wrong move freezes the table"),
    );
    this.#thaw = setTimeout(() => this.#set(""), leftMs);
    const backgroundSize = [`${(100 * leftMs) / (until - at)}% 4px`, "0% 4px"];
    this.#draining = this.#sign.animate({ backgroundSize }, leftMs);
  }

  /** @param {string} why With no text, it thaws. */
  #set(why) {
    this.isOn = this.#root.toggleAttribute("data-frozen", Boolean(why));
    this.#sign.textContent = why;
    this.#onChange();
  }
}
