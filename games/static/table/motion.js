// Animations. They only decorate: the table is already in its new state when one begins.

const still = matchMedia("(prefers-reduced-motion: reduce)");

function animate(element, frames, duration, easing = "cubic-bezier(.2, .8, .3, 1)") {
  return element.animate(frames, { duration: still.matches ? 0 : duration, easing });
}

/** A card's face glides into its place from another. The place itself stays where taps find it. */
export function arrive(place, from) {
  const x = from.offsetLeft - place.offsetLeft;
  const y = from.offsetTop - place.offsetTop;
  const scale = from.offsetWidth / place.offsetWidth;
  animate(place.firstChild, [{ transform: `translate(${x}px, ${y}px) scale(${scale})` }, {}], 140);
}

/** A copy of a card that has left floats away, from its place or by way of another. */
export function depart(face, place, by = place) {
  if (still.matches) return;
  const copy = place.cloneNode(false);
  for (const name of copy.getAttributeNames()) {
    if (name !== "style") copy.removeAttribute(name);
  }
  copy.className = "place leaving";
  copy.inert = true;
  copy.append(face);
  place.parentNode.append(copy);
  const [x, y] = [by.offsetLeft - place.offsetLeft, by.offsetTop - place.offsetTop];
  const away = { transform: `translate(${x}px, ${y - 22}px) scale(.7)`, opacity: 0 };
  animate(copy, [{}, away], 200, "ease-out").onfinish = () => copy.remove();
}

export function shake(place) {
  const frames = [0, -7, 6, -4, 2, 0].map((x) => ({ translate: `${x}px` }));
  if (place.firstChild) animate(place.firstChild, frames, 260, "linear");
  // The outline says the same without motion or colour.
  place.classList.add("refused");
  setTimeout(() => place.classList.remove("refused"), 600);
}

export function celebrate(root) {
  if (still.matches) return;
  for (let index = 0; index < 36; index++) {
    const scrap = Object.assign(document.createElement("i"), { className: "confetti" });
    scrap.style.setProperty("--hue", [45, 5, 160, 210][index % 4]);
    root.append(scrap);
    const [angle, reach] = [Math.random() * 2 * Math.PI, 120 + Math.random() * 220];
    const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    const end = { transform: `translate(${x}px, ${y}px) rotate(${reach * 3}deg)`, opacity: 0 };
    animate(scrap, [{ opacity: 1, offset: 0.6 }, end], 1300).onfinish = () => scrap.remove();
  }
}
