// @ts-check
// A hand that shows a lesson's move. Under reduced motion, one rests on each of the move's cards.

const TAP_MS = 1100;

/**
 * In shares of the table, so that it holds at any size.
 * @param {HTMLElement} place
 * @param {HTMLElement} table
 */
const spotOn = (place, table) => ({
  left: `${(100 * (place.offsetLeft + place.offsetWidth * 0.55)) / table.offsetWidth}%`,
  top: `${(100 * (place.offsetTop + place.offsetHeight * 0.5)) / table.offsetHeight}%`,
});

/**
 * @param {HTMLElement} table
 * @param {HTMLElement[]} places What to tap, in order.
 * @param {HTMLTemplateElement} drawing
 */
export function pointAt(table, places, drawing) {
  for (const hand of table.querySelectorAll(".pointer")) hand.remove();
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const spots = places.map((place) => spotOn(place, table));
  const taps = spots.flatMap((spot) => [1, 1, 0.75, 1].map((scale) => ({ ...spot, scale })));
  for (const spot of isStill ? spots : spots.slice(0, 1)) {
    const hand = /** @type {SVGElement} */ (drawing.content.children[0].cloneNode(true));
    Object.assign(hand.style, spot);
    table.append(hand);
    if (isStill) continue;
    const away = { left: "50%", top: "85%", opacity: 0 };
    const frames = [away, ...taps, { ...spots.at(-1) }].map((frame) => ({
      opacity: 1,
      easing: "ease-in-out",
      ...frame,
    }));
    hand.animate(frames, { duration: TAP_MS * (spots.length + 0.5), iterations: Infinity });
  }
}
