// The game's sounds, synthesised. Tunes are on the pentatonic scale.

import { assign, fill, icon, roundButton } from "./dom.js";
import { tr } from "./language.js";
import { save, saved } from "./storage.js";

/** @type {AudioContext | undefined} */
let audio;

// A phone makes no sound until the player has touched the page, nor after it was locked.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    if (!saved.sound) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/**
 * Plays a source that dies away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or the last filter after it.
 * @param {number} delay @param {number} seconds @param {number} volume
 */
function strike(source, output, delay, seconds, volume) {
  const { context } = source;
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {number} frequency @param {OscillatorType} type */
function tone(frequency, delay = 0, seconds = 0.5, volume = 0.12, type = "triangle") {
  if (!audio || !saved.sound) return;
  const source = new OscillatorNode(audio, { frequency, type });
  strike(source, source, delay, seconds, volume);
}

/** @param {number} frequency */
function rustle(frequency, delay = 0, seconds = 0.1, volume = 0.4) {
  if (!audio || !saved.sound) return;
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * seconds), sampleRate });
  const noise = buffer.getChannelData(0).map(() => Math.random() * 2 - 1);
  buffer.copyToChannel(noise, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  strike(source, source.connect(filter), delay, seconds, volume);
}

/** @param {number[]} notes @param {number} beat */
function tune(notes, beat, seconds = 0.7, volume = 0.12) {
  for (const [at, note] of notes.entries()) tone(note, at * beat, seconds, volume);
}

export const sounds = {
  select: () => rustle(3200, 0, 0.05, 0.2),
  play() {
    rustle(1800, 0.16, 0.13, 0.7);
    tone(130, 0.17, 0.12, 0.25, "sine");
  },
  pass() {
    for (const delay of [0, 0.11]) tone(196, delay, 0.1, 0.2, "sine");
  },
  sweep: () => rustle(900, 0, 0.45, 0.3),
  deal() {
    for (let card = 0; card < 13; card++) rustle(2600, card * 0.055, 0.06, 0.3);
  },
  turn: () => tune([587, 880], 0.1, 0.6, 0.09),
  tick: () => tone(1175, 0, 0.07, 0.07),
  talk: () => tune([784, 1047], 0.06, 0.2, 0.06),
  coins: () => tune([2093, 2637, 2349, 3136], 0.07, 0.25, 0.04),
  chop() {
    rustle(500, 0, 0.4, 0.9);
    for (const partial of [98, 147, 233, 311, 467]) tone(partial, 0.02, 2.2, 0.13, "sine");
  },
  freeze: () => tune([2637, 2093, 1760, 1319, 1047, 880], 0.08, 1.1, 0.06),
  win: () => tune([523, 587, 659, 784, 880, 1047, 1319], 0.09, 1),
};

/** The button that turns all sound on or off. */
export function soundButton() {
  const element = roundButton(tr("Sound"), "sound", () => {
    save({ sound: !saved.sound });
    show();
  });
  const show = () =>
    fill(assign(element, { "aria-pressed": saved.sound }), icon(saved.sound ? "sound" : "mute"));
  return show();
}
