// @ts-check
// Shows each <passkey-offer> where the browser allows passkeys, and answers its form with one.

/** Safari 16 cannot read or write WebAuthn's JSON by itself. @param {string} text */
const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const PARTS = ["clientDataJSON", "attestationObject", "authenticatorData", "signature"];

/** @param {any} options The server's, which name a user only to make a new passkey. */
async function askDevice(options) {
  options.challenge = toBytes(options.challenge);
  const known = options.excludeCredentials ?? options.allowCredentials ?? [];
  for (const each of options.user ? [options.user, ...known] : known) each.id = toBytes(each.id);
  const answer = await navigator.credentials[options.user ? "create" : "get"]({
    publicKey: options,
  });
  const { id, type, response } = /** @type {any} */ (answer);
  const parts = PARTS.filter((part) => response[part]).map((part) => [
    part,
    toText(response[part]),
  ]);
  return JSON.stringify({ id, rawId: id, type, response: Object.fromEntries(parts) });
}

/** @param {HTMLFormElement} form */
async function answer(form) {
  const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  alert.textContent = "";
  form.setAttribute("aria-busy", "true");
  try {
    // A token drawn into the form would make each copy of a result card differ from the last.
    form.csrfmiddlewaretoken.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const asked = await fetch(form.dataset.options ?? "", {
      method: "POST",
      headers: { Accept: "application/json" },
      body: new FormData(form),
    });
    const options = await asked.json();
    if (asked.ok) {
      form.credential.value = await askDevice(options);
      // The card that held the form may have been drawn again meanwhile.
      if (!form.isConnected) document.body.append(form);
      form.submit();
    } else alert.textContent = options.error;
  } catch (error) {
    const isKnown = error instanceof DOMException && error.name === "InvalidStateError";
    alert.textContent = alert.dataset[isKnown ? "known" : "failed"] ?? "";
  }
  form.removeAttribute("aria-busy");
}

/** A passkey is bound to a name, so an IP address can have none. */
const isAllowed = () =>
  "PublicKeyCredential" in globalThis && !/^[\d.]+$|:/.test(location.hostname);

if (isAllowed()) {
  customElements.define(
    "passkey-offer",
    class extends HTMLElement {
      connectedCallback() {
        this.hidden = false;
        this.onsubmit = (event) => {
          const form = /** @type {HTMLFormElement} */ (event.target);
          event.preventDefault();
          if (!form.hasAttribute("aria-busy")) answer(form);
        };
      }
    },
  );
}
