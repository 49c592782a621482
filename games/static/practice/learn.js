// The guided moves. The server's engine worked them out, so this page needs no Brython.

import { Play, byId } from "../table/play.js";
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
  const { move, say } = steps[step];
  play.note(missed ? gettext("Not that one. %(advice)s", { advice: say }) : say, true);
  play.table.mark("hinted", [move]);
  if (move) return;
  play.gestures.enabled = false;
  byId("go").textContent = "Start the race";
  byId("go").classList.add("primary");
  byId("go").focus();
}

play.resume(steps[0].position);
teach();
