// @ts-check
// The play socket: it sorts the server's messages, and says what is wrong when none come.

import { Connection, SIGNED_OUT } from "../lib/connection.js";
import { gettext } from "../lib/words.js";

/** @import { Answer, Frame, Message, Position } from "../table/messages.js" */
/**
 * @typedef {object} Listener
 * @property {(ms: number) => void} countdown
 * @property {(position: Position) => void} greeting The first position of each connection.
 * @property {(answer: Answer) => void} answer
 * @property {(position: Position) => void} moved Another tab has played.
 * @property {(text: string) => void} trouble With no text, it is over.
 */

export class Link {
  #listener;
  #connection;
  #greeted = false;
  #unanswered = 0;
  /** Why the server has turned this socket or its move away. */
  #refusal = "";
  #trouble = "";

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.path = path;
    this.#listener = listener;
    this.#connection = new Connection(`${path}?follow=1`, {
      message: (text) => this.#receive(JSON.parse(text)),
      opening: () => this.#forget(),
      slow: () => this.#report(this.#trouble || gettext("The connection is slow.")),
      down: (code) => this.#down(code),
    });
  }

  /** @param {Frame} frame */
  send(frame) {
    if (!this.#greeted) return; // The queue sends it again after the next greeting.
    this.#connection.send(JSON.stringify(frame));
    if (!this.#unanswered++) this.#connection.expect();
  }

  reopen() {
    this.#connection.reopen();
  }

  close() {
    this.#forget();
    this.#connection.close();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "refused" && (message.retry || !this.#greeted)) {
      this.#refusal = message.reason;
      // A socket that is turned away is closed next, with a code that says whether to come back.
      if (message.retry) this.#connection.retry();
      return;
    }
    this.#report("");
    const isReply = message.type === "position" || message.type === "refused";
    if (isReply && this.#greeted) this.#unanswered--;
    if (this.#unanswered) this.#connection.expect();

    if (message.type === "countdown") {
      this.#connection.expect(message.ms);
      this.#listener.countdown(message.ms);
    } else if (message.type === "moved") this.#listener.moved(message.position);
    else if (message.type === "position" && !this.#greeted) {
      this.#greeted = true;
      this.#listener.greeting(message);
    } else if (isReply) this.#listener.answer(message);
  }

  /** @param {number} [code] */
  #down(code) {
    const refusal = this.#refusal;
    this.#forget();
    if (code !== SIGNED_OUT) {
      const reason = refusal || gettext("The connection is down.");
      // Translators: the reason is a whole sentence.
      this.#report(gettext("%(reason)s Retrying…", { reason }));
    } else if (refusal) {
      this.#connection.pause();
      this.#report(refusal);
    }
  }

  #forget() {
    this.#greeted = false;
    this.#unanswered = 0;
    this.#refusal = "";
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble !== this.#trouble) this.#listener.trouble(trouble);
    this.#trouble = trouble;
  }
}
