// Two tabs play one attempt over connections that stall and drop, through reloads.
//
// The game is a stand-in whose every move is unique and may be legal anywhere, so the engine hides
// no mistake by refusing it. The server's side follows docs/protocol.md.

import assert from "node:assert/strict";
import { Queue } from "../../../games/static/table/queue.js";

const isIllegal = (move) => move.startsWith("bad");

/** The moves that stand, once undos have taken theirs back. */
function standing(moves) {
  const line = [];
  for (const move of moves) move === "undo" ? line.pop() : line.push(move);
  return line;
}

class Tab {
  /** The moves that the table shows as played, each with the cards on which it was made. */
  made = new Map();
  lost = new Set();
  refused = new Set();
  #count = 0;

  constructor(name, server) {
    Object.assign(this, { name, server });
    this.reload();
  }

  reload() {
    const waiting = this.queue && JSON.parse(JSON.stringify(this.queue.waiting));
    this.queue = new Queue((frame) => this.greeted && this.socket.up.push(frame), waiting);
    this.reconnect();
  }

  /** Frames on the old socket can still reach the server, but their answers go nowhere. */
  reconnect() {
    this.greeted = false;
    this.socket = this.server.connect();
  }

  play(kind) {
    const { position, pending } = this.queue;
    if (!position) return;
    const move = kind === "undo" ? kind : `${kind}${this.name}${this.#count++}`;
    if (kind === "good") position.legal.push(move);
    const line = standing([...position.line, ...pending]);
    if (this.queue.add(move) && kind === "good") {
      this.made.set(move, line.filter((each) => !isIllegal(each)).join());
    }
  }

  read() {
    const message = this.socket.down.shift();
    if (!message) return;
    const isGreeting = !this.greeted;
    this.greeted = true;
    const { entry, lost } = isGreeting
      ? this.queue.resume(message)
      : message.type === "moved"
        ? this.queue.follow(message.position)
        : this.queue.answer(message);
    for (const move of lost) this.lost.add(move);
    if (entry && message.type === "refused") this.refused.add(entry.move);
  }
}

class Server {
  moves = [];
  sockets = [];

  connect() {
    const socket = { up: [], down: [this.#recap()], ownFrom: this.moves.length };
    socket.n = socket.ownFrom;
    this.sockets.push(socket);
    return socket;
  }

  answer(socket) {
    const frame = socket.up.shift();
    if (frame) socket.down.push(this.#answerTo(frame, socket));
  }

  tell(socket) {
    if (this.#catchUp(socket)) socket.down.push({ type: "moved", position: this.#recap() });
  }

  #answerTo({ n, move, seen }, socket) {
    this.#catchUp(socket);
    if (n !== socket.n || seen < socket.ownFrom)
      return { type: "refused", position: this.#recap() };
    if (isIllegal(move) || (move === "undo" && !standing(this.moves).length)) {
      return { type: "refused" };
    }
    socket.n = this.moves.push(move);
    return this.#position();
  }

  #catchUp(socket) {
    if (socket.n === this.moves.length) return false;
    socket.n = socket.ownFrom = this.moves.length;
    return true;
  }

  #position() {
    const [line, n] = [standing(this.moves), this.moves.length];
    return { type: "position", status: "playing", n, depth: line.length, legal: [], line };
  }

  #recap() {
    return { ...this.#position(), moves: [...this.moves] };
  }
}

function dice(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

function run(seed, names) {
  const [pick, server] = [dice(seed), new Server()];
  const tabs = names.map((name) => new Tab(name, server));
  const flows = [
    (tab) => tab.read(),
    (tab) => server.answer(tab.socket),
    (tab) => server.tell(tab.socket),
  ];
  const events = [
    ...flows,
    ...flows,
    ...flows,
    (tab) => tab.play(pick(["good", "good", "good", "undo", "bad"])),
    (tab) => tab.play("good"),
    () => server.answer(pick(server.sockets)),
    (tab) => pick([() => tab.reload(), () => tab.reconnect(), () => tab.read()])(),
  ];
  for (let step = 0; step < 200; step++) pick(events)(pick(tabs));
  for (let step = 0; step < 400; step++) {
    for (const socket of server.sockets) server.answer(socket);
    for (const tab of tabs) for (const flow of flows) flow(tab);
  }
  return { moves: server.moves, tabs };
}

function check({ moves, tabs }) {
  for (const { queue, made, lost, refused } of tabs) {
    assert.deepEqual(queue.waiting, { n: moves.length, moves: [] }, "a tab is left behind");
    for (const [move, line] of made) {
      const at = moves.indexOf(move);
      assert.ok(!refused.has(move), `${move} was legal, yet shown as refused`);
      assert.equal(lost.has(move), at < 0, `${move} must be either played or told`);
      assert.equal(moves.lastIndexOf(move), at, `${move} counted twice`);
      if (at >= 0) assert.equal(standing(moves.slice(0, at)).join(), line, `${move} was misplaced`);
    }
  }
}

const totals = { played: 0, lostAlone: 0, lostToAnother: 0 };
for (let seed = 1; seed <= Number(process.argv[2]); seed++) {
  const isAlone = seed % 2 === 1;
  const game = run(seed, isAlone ? ["A"] : ["A", "B"]);
  try {
    check(game);
  } catch (cause) {
    throw new Error(`Seed ${seed}`, { cause });
  }
  totals.played += game.moves.length;
  for (const { lost } of game.tabs) totals[isAlone ? "lostAlone" : "lostToAnother"] += lost.size;
}
console.log(JSON.stringify(totals));
