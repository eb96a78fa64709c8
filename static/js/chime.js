// Two soft notes, made in the browser. It allows sound only once `allowSound` has run during a click.

const NOTES_HZ = [784, 587];
const APART_SECONDS = .3;
const RINGS_SECONDS = .9;
export const CHIME_MS = 1000 * (APART_SECONDS + RINGS_SECONDS);

let audio = null;

export function allowSound() {
  // An iPhone set to silent mutes Web Audio, unless the page says that it is playback. Other browsers lack the setting.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  const Context = window.AudioContext ?? window.webkitAudioContext;
  audio ??= Context && new Context();
  // A phone suspends it while the screen is off.
  audio?.resume().catch(() => {});
}

export function chime() {
  if (!audio) return;
  allowSound();
  NOTES_HZ.forEach((hertz, index) => {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + index * APART_SECONDS];
    tone.type = "triangle";
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(.6, start + .02);
    volume.gain.exponentialRampToValueAtTime(.001, start + RINGS_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RINGS_SECONDS);
  });
}
