// Reads "<player> <time>" for each miss, a line at a time, and prints when that table thaws.

import { createInterface } from "node:readline";
import { afterMiss, NONE } from "../../../games/static/table/penalty.js";

const penalties = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const [player, now] = line.split(" ");
  penalties.set(player, afterMiss(penalties.get(player) ?? NONE, Number(now)));
  console.log(String(penalties.get(player).until));
}
