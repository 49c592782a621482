// Short synthesised notes, for those who switch them on.

const TUNES = { select: [520], move: [660, 880], refuse: [170], win: [523, 659, 784, 1047] };
let context;

export function sound(name) {
  if (document.documentElement.dataset.sound !== "on") return;
  context ??= new AudioContext();
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = context.currentTime + index * (name === "win" ? 0.11 : 0.045);
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 0.14);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + 0.15);
  }
}
