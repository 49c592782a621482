// @ts-check
// The wait for a quick race: it shows who has joined, and goes to the table once there is a race.

import { Connection, SIGNED_OUT } from "../lib/connection.js";

const NOT_RACING = 4410;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} textContent */
function row(textContent) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("bdi"), { textContent, translate: false }));
  return item;
}

function wait() {
  const connection = new Connection(`${byId("wait").dataset.wait}?follow=1`, {
    message(text) {
      const message = JSON.parse(text);
      if (message.type === "waiting") byId("joined").replaceChildren(...message.players.map(row));
      else if (message.type === "refused") byId("turned-away").textContent = message.reason;
      else if (message.type === "countdown" || message.type === "position") {
        connection.close();
        // This address leads a racer to their table.
        location.replace(location.pathname);
      }
    },
    down(code) {
      if (code !== NOT_RACING && code !== SIGNED_OUT) return;
      connection.close();
      byId("wait").hidden = true;
      byId("enter").hidden = false;
    },
  });
}

globalThis.document?.addEventListener("DOMContentLoaded", wait);
