// Chooses practice deals, and reads the links that name one.

import { gettext, number } from "../lib/words.js";

const { book, lastNumber } = document.getElementById("practice").dataset;
const winnable = fetch(book)
  .then((response) => response.json())
  .catch(() => null);
const below = (count) => Math.floor(Math.random() * count);

export async function newDeal() {
  const numbers = document.documentElement.dataset.deals === "random" ? null : await winnable;
  return { deal: String(numbers ? numbers[below(numbers.length)] : 1 + below(lastNumber)) };
}

/** Japanese and Arabic keyboards type digits of their own. */
const inPlainDigits = (text) =>
  text.normalize("NFKC").replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16);

async function fetchJson(url) {
  const response = await fetch(url).catch(() => {
    throw new Error(gettext("A past race needs a connection."));
  });
  if (!response.ok) throw new Error(gettext("That link names no closed race."));
  return response.json();
}

/** What the page's address names, whatever else it carries, or null. Throws if it is wrong. */
export function readLink() {
  const query = new URLSearchParams(location.search);
  if (query.has("deal")) {
    const typed = inPlainDigits(query.get("deal")).replace(/[\s,#]|\.(?=\d{3})/g, "");
    if (/^\d+$/.test(typed) && typed >= 1 && +typed <= lastNumber) return { deal: String(+typed) };
    const last = number(+lastNumber);
    throw new Error(gettext("A deal's number is from 1 to %(last)s.", { last }));
  }
  if (!query.has("day")) return null;
  const [day, id] = [query.get("day").trim(), query.get("ghost")?.trim()];
  return id ? { day, ghost: { id } } : { day };
}

/** A link's deal, with a past race's deck and ghost fetched. Throws with a reason if it cannot. */
export async function linkedDeal(game, link) {
  if (link.deal) return link;
  const [day, id] = [link.day, link.ghost?.id];
  const { deck } = await fetchJson(`/api/daily/${game}/${encodeURIComponent(day)}/`);
  if (!deck) throw new Error(gettext("That race is still open, so its deal is secret."));
  if (!id) return { deal: deck, day };
  const record = await fetchJson(`/replays/${encodeURIComponent(id)}/record.json`);
  if (record.deck !== deck) throw new Error(gettext("That ghost played another deal."));
  const { player, times_ms: times, cleared_after: cleared } = record;
  return { deal: deck, day, ghost: { id, player, times, cleared } };
}
