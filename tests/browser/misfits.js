// @ts-check

/**
 * What on the page is out of reach, cut short, overrun, or typed by a player and left unguarded.
 * @param {string[]} names
 */
function misfits(names) {
  const { scrollWidth, clientWidth, clientHeight } = document.documentElement;
  const faults = scrollWidth > clientWidth ? ["scrolls sideways"] : [];
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { parentElement: parent, textContent } = texts.currentNode;
    const text = textContent?.trim();
    if (!text || !parent || parent.closest("script, svg, .unseen")) continue;
    if (names.some((name) => text.includes(name))) {
      const isolated = parent.closest("bdi, [dir=auto]") && parent.closest("[translate=no]");
      if (!isolated && !text.includes("\u2068")) faults.push(`unguarded: ${text}`);
    }
    range.selectNode(texts.currentNode);
    const { left, right, width } = range.getBoundingClientRect();
    if (!width || parent.closest(".scroll, .by-game, .calendar th, [data-lane] bdi")) continue;
    let holder = parent;
    while (getComputedStyle(holder).display.match(/^(inline|contents)$/) && holder.parentElement) {
      holder = holder.parentElement;
    }
    const box = holder.getBoundingClientRect();
    if (left < Math.max(box.left, 0) - 1 || right > Math.min(box.right, clientWidth) + 1) {
      faults.push(`overruns: ${text}`);
    }
  }
  for (const part of document.querySelectorAll(".play .controls button, .play .place")) {
    const { bottom, width } = part.getBoundingClientRect();
    const isOver = document.querySelector(".cover:not([hidden]) .outcome");
    if (bottom + scrollY > clientHeight && !isOver) faults.push(`falls off: ${part.className}`);
    if (width && width < 12) faults.push(`too small: ${part.className}`);
  }
  return [...new Set(faults)];
}

Object.assign(globalThis, { misfits });
