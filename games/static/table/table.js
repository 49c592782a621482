// Draws a position. It knows where cards lie and nothing of the rules.

import { cardFace, cardName, cardsIn } from "./cards.js";
import { arrive, depart, shake } from "./motion.js";
import { gettext, ngettext } from "../lib/words.js";

export const layout = JSON.parse(document.getElementById("layout").textContent);

export class Table {
  /** Each place is one element for good, so that keyboard focus survives a refill. */
  constructor(root, { playable = true, arrangement } = {}) {
    this.root = root;
    this.arrange(arrangement);
    root.style.setProperty("--width", layout.width);
    root.style.setProperty("--height", layout.height);
    root.style.setProperty("--tall", layout.cardHeight);
    root.classList.toggle("overlaps", layout.overlaps);

    const add = (kind, pickable) => (spot) => {
      const place = document.createElement(playable && pickable ? "button" : "div");
      if (!(playable && pickable)) place.role = "img";
      place.className = `place ${kind}`;
      for (const name of ["x", "y", "size"]) place.style.setProperty(`--${name}`, spot[name]);
      if (playable && spot.key) place.dataset.key = place.ariaKeyShortcuts = spot.key;
      return root.appendChild(place);
    };
    this.piles = layout.piles.map(add("pile", true));
    this.talon = add("talon", layout.waste.length > 0)(layout.talon);
    this.waste = layout.waste.map(add("waste", true));
    this.slots = layout.slots.map(add("slot", false));
    this.places = [...this.piles, ...this.waste, ...this.slots];
    this.cards = new Map();
  }

  /** Which pile lies at each place, from the next position shown. With none, they lie as dealt. */
  arrange(arrangement = layout.piles.map((_, index) => index)) {
    this.arrangement = arrangement;
  }

  placeOf(card) {
    return this.places.find((place) => this.cards.get(place) === card);
  }

  /** Show a position as it will look after `ahead`, moves whose answers are still on their way. */
  show(position, ahead = [], drawing = false) {
    const taken = ahead.flatMap((move) => cardsIn(move));
    const left = (card) => (taken.includes(card) ? null : card);
    const parking = ahead.filter((move) => move.length === 2 && layout.parks.includes(move[0]));
    // Parked cards keep the order in which they came.
    const earlier = this.slots.map((slot) => this.cards.get(slot));
    const arrival = (card) => (earlier.includes(card) ? earlier.indexOf(card) : earlier.length);
    const parked = [...cardsIn(position.slots), ...parking].sort((a, b) => arrival(a) - arrival(b));
    const piles = cardsIn(position.table);
    const cards = [
      ...this.arrangement.map((pile) => left(piles[pile])),
      ...cardsIn(position.waste).map(left),
      ...parked,
    ];

    const before = this.cards;
    this.cards = new Map(this.places.map((place, index) => [place, cards[index] ?? null]));
    const origins = new Map([...before].map(([place, card]) => [card, place]));
    const dealt = [];
    for (const [place, card] of this.cards) {
      const old = before.get(place);
      if (card === old) continue;
      if (old && !this.placeOf(old)) depart(place.firstChild, place);
      this.#draw(place, card);
      if (card && before.size) arrive(place, origins.get(card) ?? this.talon);
      if (card && !origins.has(card)) dealt.push(card);
    }
    this.#cover(drawing);
    this.#drawTalon(position.talon, drawing);
    return dealt;
  }

  /** Give a class to the places of some cards, or to the talon for "draw", and to no other. */
  mark(name, moves) {
    const marked = moves.flatMap((move) => this.#placesIn(move));
    for (const place of [...this.places, this.talon]) {
      place.classList.toggle(name, marked.includes(place));
      if (name === "selected" && place.matches("button[data-card]")) {
        place.ariaPressed = marked.includes(place);
      }
    }
  }

  refuse(move) {
    this.#placesIn(move).forEach(shake);
  }

  #placesIn(move) {
    const places = move === "draw" ? [this.talon] : cardsIn(move).map((card) => this.placeOf(card));
    return places.filter(Boolean);
  }

  #draw(place, card) {
    const isSlot = this.slots.includes(place);
    place.innerHTML = card ? `<span class="face">${cardFace(card)}</span>` : "";
    place.ariaPressed = null;
    const name = card && cardName(card);
    if (isSlot) place.ariaLabel = card ? gettext("In a box: %(card)s", { card: name }) : gettext("Empty box");
    else place.ariaLabel = card ? name : gettext("Empty space");
    if (card && !isSlot) place.dataset.card = card;
    else delete place.dataset.card;
  }

  /** A draw that is on its way is about to cover the waste, or move it. */
  #cover(drawing) {
    const focused = document.activeElement;
    const open = [];
    for (const [index, place] of [...this.piles, ...this.waste].entries()) {
      const under = layout.piles[index]?.under;
      const covered = under?.some((over) => this.cards.get(this.piles[over])) ?? drawing;
      const free = Boolean(this.cards.get(place)) && !covered;
      place.classList.toggle("covered", covered);
      place.hidden = layout.overlaps && index < this.piles.length && !this.cards.get(place);
      if (place.matches("button")) {
        place.ariaDisabled = free ? null : "true";
        place.tabIndex = free ? 0 : -1;
      }
      if (free) open.push(place);
    }
    if (focused?.hidden) (open.at(-1) ?? this.talon).focus();
  }

  #drawTalon(count, drawing) {
    const html = `<span class="${count ? "back" : "spent"}"><b>${count}</b></span>`;
    if (this.talon.innerHTML !== html) this.talon.innerHTML = html;
    this.talon.classList.toggle("drawing", drawing);
    this.talon.ariaLabel = this.talon.matches("button")
      ? ngettext("Draw: %(count)s card left", "Draw: %(count)s cards left", count)
      : ngettext("Deck: %(count)s card", "Deck: %(count)s cards", count);
  }
}
