// Works out the commitment again, in the visitor's own browser.

import { gettext } from "../lib/words.js";

const verdict = document.getElementById("verdict");
const { text, commitment } = verdict.dataset;

if (crypto.subtle) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  verdict.textContent =
    hex === commitment
      ? gettext("✓ Your browser has checked it: the seed and the cards match the fingerprint.")
      : gettext("✗ They do not match. Your browser gets the fingerprint %(hex)s.", { hex });
}
