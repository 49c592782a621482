// Chooses practice deals, and reads the links that name one.

const { book, lastNumber } = document.getElementById("practice").dataset;
const winnable = fetch(book)
  .then((response) => response.json())
  .catch(() => null);
const below = (count) => Math.floor(Math.random() * count);

export async function newDeal() {
  const numbers = document.documentElement.dataset.deals === "random" ? null : await winnable;
  return { deal: String(numbers ? numbers[below(numbers.length)] : 1 + below(lastNumber)) };
}

/** The address that names a deal. */
export function queryOf({ deal, day, ghost }) {
  if (!day) return `?deal=${deal}`;
  return `?day=${day}${ghost ? `&ghost=${ghost.id}` : ""}`;
}

async function fetchJson(url) {
  const response = await fetch(url).catch(() => {
    throw new Error("A past race needs a connection.");
  });
  if (!response.ok) throw new Error("That link names no closed race.");
  return response.json();
}

/** The deal that the page's address asks for, or null. Throws with a reason if it is wrong. */
export async function linkedDeal(game) {
  const query = new URLSearchParams(location.search);
  if (query.has("deal")) {
    const typed = query.get("deal").replace(/[\s,#]/g, "");
    if (/^\d+$/.test(typed) && typed >= 1 && +typed <= lastNumber) return { deal: String(+typed) };
    throw new Error(`A deal's number is from 1 to ${(+lastNumber).toLocaleString("en")}.`);
  }
  if (!query.has("day")) return null;
  const [day, id] = [query.get("day").trim(), query.get("ghost")];
  const { deck } = await fetchJson(`/api/daily/${game}/${encodeURIComponent(day)}/`);
  if (!deck) throw new Error("That race is still open, so its deal is secret.");
  if (!id) return { deal: deck, day };
  const record = await fetchJson(`/replays/${encodeURIComponent(id)}/record.json`);
  if (record.deck !== deck) throw new Error("That ghost played another deal.");
  const { player, times_ms: times, cleared_after: cleared } = record;
  return { deal: deck, day, ghost: { id, player, times, cleared } };
}
