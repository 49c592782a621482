// @ts-check
// The server's engine in a worker, answering as the play socket does.

import { gettext } from "../lib/words.js";

/**
 * @typedef {object} Phrasebook The words of `games/table/reasons.py`, in the page's language.
 * @property {Record<string, string>} sentences By code.
 * @property {Record<string, Record<string, string>>} names By argument, then by value.
 * @typedef {{type: "refused", code: string, arguments: Record<string, string>}} Refusal
 */

/**
 * @param {Refusal} refusal
 * @param {Phrasebook} phrasebook
 */
const reasonFor = ({ code, arguments: values }, { sentences, names }) =>
  sentences[code]?.replace(/%\((\w+)\)s/g, (_, key) => names[key]?.[values[key]] ?? values[key]);

/**
 * A worker that never arrives gives no message, and a script that it imports a NetworkError.
 * @param {ErrorEvent} event
 */
const whyFailed = ({ message }) =>
  !message || message.includes("NetworkError")
    ? gettext("Practice could not be downloaded. Connect once, and reload.")
    : gettext("Practice failed in this browser. Reload, or try another browser.");

/**
 * @param {string} url
 * @param {Phrasebook} phrasebook
 * @param {(reason: string) => void} onFailure
 * @returns {(...call: string[]) => Promise<object>} Calls a method of the engine's `Practice`.
 */
export function startEngine(url, phrasebook, onFailure) {
  const worker = new Worker(url);
  /** @type {((answer: object) => void)[]} */
  const waiting = [];
  worker.onmessage = ({ data }) => {
    if (data.type === "refused") data.reason = reasonFor(data, phrasebook);
    waiting.shift()?.(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    console.error(event.message);
    onFailure(whyFailed(event));
  };
  return (...call) => {
    worker.postMessage(call);
    return new Promise((resolve) => waiting.push(resolve));
  };
}
