// The guided moves. The server's engine worked them out, so this page needs no Brython.

import { Play, byId } from "../table/play.js";
import { pointAt } from "./pointer.js";
import { gettext } from "../lib/words.js";

const steps = JSON.parse(byId("steps").textContent);
let step = 0;

const play = new Play(({ move }) => {
  const right = move === steps[step].move;
  const answer = right ? steps[++step].position : { type: "refused", reason: "" };
  queueMicrotask(() => {
    play.answer(answer);
    teach(!right);
  });
});

function teach(missed = false) {
  const { move, say, sum = "" } = steps[step];
  // Translators: the advice is the lesson's step, in whole sentences.
  play.note(missed ? gettext("Not that one. %(advice)s", { advice: say }) : say, true);
  play.table.mark("hinted", [move]);
  byId("sum").textContent = sum;
  point();
  if (move) return;
  play.gestures.enabled = false;
  byId("go").textContent = gettext("Start the race");
  byId("go").classList.add("primary");
  // The press that ends the lesson is about to take the focus itself.
  requestAnimationFrame(() => byId("go").focus());
}

/** The hand shows what is still to be tapped. */
function point() {
  const { root } = play.table;
  pointAt(root, [...root.querySelectorAll(".hinted:not(.selected)")], byId("hand"));
}

play.onSelect = point;
play.resume(steps[0].position);
teach();
