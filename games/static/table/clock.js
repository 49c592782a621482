export function formatTime(ms) {
  const pad = (number) => String(Math.floor(number)).padStart(2, "0");
  const [minutes, seconds] = [Math.floor(ms / 60000), pad((ms / 1000) % 60)];
  if (minutes >= 60) return `${Math.floor(minutes / 60)}:${pad(minutes % 60)}:${seconds}`;
  return `${minutes}:${seconds}.${Math.floor((ms % 1000) / 100)}`;
}

/** Shows elapsed time. It is only a display: in a race, the server's clock is the one that counts. */
export class Clock {
  #ms = 0;
  #since = null;

  constructor(element) {
    this.element = element;
    setInterval(() => this.#since !== null && this.#draw(), 100);
  }

  get ms() {
    return this.#ms + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  set(ms, running) {
    this.#ms = ms;
    this.#since = running ? performance.now() : null;
    this.#draw();
  }

  #draw() {
    this.element.textContent = formatTime(this.ms);
  }
}
