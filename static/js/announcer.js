// The projector's sound: a chime for new calls and, if the browser has a voice of its own, who goes where.

import { CHIME_MS, allowSound, chime } from "./chime.js";

// A draw calls a whole hall at once. Beyond this many, people are asked to look at the screen.
const MOST_READ = 4;
// Some browsers never say that they have finished speaking.
const LONGEST_SENTENCE_MS = 15_000;
const AWAKE_MS = 5000;

const [panel, chimes, speaks, noVoice] = ["sound", "chime", "voice", "no-voice"].map((id) => document.getElementById(id));
const calls = () => document.getElementById("calls").dataset;
const atBoards = () => JSON.parse(calls().calls);
let known = atBoards();
let unheard = [];
let isAnnouncing = false;
let sleeping;

// Any other voice would send the players' names to someone's server.
function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const own = voices.filter(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === document.documentElement.lang);
  return own.find((voice) => voice.default) ?? own[0];
}

function offerVoice() {
  noVoice.hidden = Boolean(localVoice());
  speaks.disabled = !noVoice.hidden;
  if (speaks.disabled) speaks.checked = false;
}

function say(words) {
  const voice = speaks.checked && localVoice();
  if (!voice || !words) return;
  return new Promise((resolve) => {
    const sentence = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang });
    const patience = setTimeout(() => resolve(speechSynthesis.cancel()), LONGEST_SENTENCE_MS);
    sentence.onend = sentence.onerror = () => resolve(clearTimeout(patience));
    speechSynthesis.speak(sentence);
  });
}

async function announce() {
  isAnnouncing = true;
  try {
    while ((unheard = unheard.filter((key) => key in known)).length) {
      const batch = unheard.splice(0);
      if (chimes.checked) {
        chime();
        await new Promise((resolve) => setTimeout(resolve, CHIME_MS));
      }
      // A call that has been taken back meanwhile has no words.
      for (const key of batch.slice(0, MOST_READ)) await say(known[key]);
      if (batch.length > MOST_READ) await say(calls().many);
    }
  } finally {
    isAnnouncing = false;
  }
}

function wake() {
  panel.classList.add("awake");
  clearTimeout(sleeping);
  sleeping = setTimeout(() => panel.classList.remove("awake"), AWAKE_MS);
}

document.addEventListener("live:updated", () => {
  const before = known;
  known = atBoards();
  unheard.push(...Object.keys(known).filter((key) => !(key in before)));
  if (!isAnnouncing) announce();
});

// Each switch is heard at once, so that the volume can be set.
chimes.addEventListener("change", () => {
  if (!chimes.checked) return;
  allowSound();
  chime();
});
speaks.addEventListener("change", () => (speaks.checked ? say(speaks.dataset.trial) : speechSynthesis.cancel()));

window.speechSynthesis?.addEventListener?.("voiceschanged", offerVoice);
for (const type of ["pointermove", "pointerdown"]) addEventListener(type, wake);
offerVoice();
wake();
