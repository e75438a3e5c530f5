const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const canvases = [...document.querySelectorAll("canvas")];
const state = { clip: null, films: [], timeline: null, frame: 0, started: null, audio: null, voice: null, cue: 0 };

const chosenSide = () => Number($("side").value);
const speed = () => Number($("speed").value);
const isOn = (id) => $(id).getAttribute("aria-pressed") === "true";
const isPlaying = () => state.started !== null;

function show(frame) {
  const { clip, films, timeline } = state;
  state.frame = frame;
  films.forEach((film) => film.show(frame));
  timeline.show(frame);
  $("scrubber").value = frame;
  $("playhead").style.left = timeline.percent(frame);

  const signal = clip.signals.findLast((it) => it.frame - it.lead <= frame) ?? { frame: 0, caption: "" };
  const since = frame - signal.frame;
  const sign = since < 0 ? "−" : "+";
  $("clock").value = `frame ${sign}${Math.abs(since)} · ${sign}${Math.round((1000 * Math.abs(since)) / data.fps)} ms`;
  $("payload").textContent = signal.caption;
}

// Starts, moves or stops the sound, to match the picture.
async function cueSound() {
  const cue = ++state.cue;
  state.voice?.stop();
  state.voice = null;
  if (!isPlaying() || !isOn("sound")) return;
  const buffer = await state.films[chosenSide()].sound(state.audio);
  if (!buffer || cue !== state.cue) return;
  state.voice = new AudioBufferSourceNode(state.audio, { buffer, playbackRate: speed() });
  state.voice.connect(state.audio.destination);
  // What is started now is heard a little later, so it starts that much further in.
  const latencyS = (state.audio.outputLatency ?? 0) * speed();
  state.voice.start(0, position(performance.now()) / data.fps + latencyS);
}

function position(now) {
  return state.started.frame + (Math.max(now - state.started.at, 0) / 1000) * data.fps * speed();
}

function setPlaying(playing, frame = state.frame) {
  state.started = playing ? { at: performance.now(), frame } : null;
  $("play").textContent = playing ? "Pause" : "Play";
  show(frame);
  cueSound();
}

function seek(frame) {
  setPlaying(false, Math.min(Math.max(frame, 0), state.clip.frames - 1));
}

function animate(now) {
  requestAnimationFrame(animate);
  if (!isPlaying()) return;
  const frame = Math.floor(position(now));
  if (frame >= state.clip.frames) setPlaying(true, 0);
  else if (frame !== state.frame) show(frame);
}

function chart() {
  const { clip } = state;
  const side = clip.sides[chosenSide()];
  state.timeline = new Timeline($("lanes"), clip, side.lanes, data.fps);
  $("remarks").replaceChildren();
  for (const textContent of [...clip.notes, ...side.remarks, ...side.flashes.findings, ...data.warnings]) {
    element("li", $("remarks"), { textContent });
  }
  $("flashes").textContent = `Flashes: ${side.flashes.verdict}. ${data.disclaimer}`;
}

function openClip() {
  const links = [...$("signals").children];
  const index = Math.max(links.findIndex((link) => link.hash === location.hash), 0);
  const clip = (state.clip = data.clips[index]);
  links.forEach((link, other) => link.setAttribute("aria-current", other === index));
  state.films.forEach((film) => film.close());
  state.films = clip.sides.map((side, which) => new Film(side, canvases[which]));
  $("scrubber").max = clip.frames - 1;
  ["png", "gif", "wav"].forEach((extension, which) => {
    $("files").children[which].href = `${encodeURIComponent(clip.stem)}.${extension}`;
  });
  chart();

  const flashes = clip.sides.some((side) => side.flashes?.fails);
  $("alert").hidden = !flashes;
  $("alert").textContent = "This clip flashes more than the guidelines allow, so it waits until you press Play.";
  setPlaying(!flashes && !matchMedia("(prefers-reduced-motion: reduce)").matches, 0);
}

function toggle(id) {
  $(id).setAttribute("aria-pressed", !isOn(id));
  return isOn(id);
}

function openNeighbour(step) {
  const { length } = data.clips;
  location.hash = $("signals").children[(data.clips.indexOf(state.clip) + step + length) % length].hash;
}

function scrub(event) {
  const { left, width } = $("track").getBoundingClientRect();
  if (event.buttons === 1 && event.target.closest(".bars")) {
    seek(Math.round(((event.clientX - left) / width) * (state.clip.frames - 1)));
  }
}

function onKey(event) {
  const action = {
    " ": () => $("play").click(),
    ArrowLeft: () => seek(state.frame - 1),
    ArrowRight: () => seek(state.frame + 1),
    ArrowUp: () => openNeighbour(-1),
    ArrowDown: () => openNeighbour(1),
    m: () => $("sound").click(),
    z: () => $("close").click(),
  }[event.key];
  const isTaken = event.target.tagName === "SELECT" || (event.key === " " && event.target.tagName === "BUTTON");
  if (action && !isTaken && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    action();
  }
}

document.title = `${data.title} · Oomph preview`;
$("title").textContent = data.title;
for (const { name, stem } of data.clips) {
  element("a", $("signals"), { textContent: name, href: `#${encodeURIComponent(stem)}` });
}
canvases.forEach((canvas, which) => {
  [canvas.width, canvas.height] = data.size;
  canvas.ariaLabel = canvas.nextElementSibling.textContent = data.labels[which];
  canvas.onclick = () => $("play").click();
  element("option", $("side"), { value: which, textContent: ["Hear and chart: before", "Hear and chart: after"][which] });
});
$("side").value = 1;
$("side").hidden = !data.clips[0].sides[0].lanes;

$("play").onclick = () => setPlaying(!isPlaying());
$("back").onclick = () => seek(state.frame - 1);
$("forward").onclick = () => seek(state.frame + 1);
$("scrubber").oninput = () => seek(Number($("scrubber").value));
$("speed").onchange = () => setPlaying(isPlaying());
$("close").onclick = () => $("screens").classList.toggle("close", toggle("close"));
$("sound").onclick = () => {
  // Browsers allow sound only after a click.
  state.audio ??= new AudioContext();
  $("sound").textContent = toggle("sound") ? "Turn sound off" : "Turn sound on";
  setPlaying(isPlaying(), isPlaying() && isOn("sound") ? 0 : state.frame);
};
$("side").onchange = window.onresize = () => {
  chart();
  setPlaying(isPlaying());
};
$("lanes").onpointerdown = $("lanes").onpointermove = scrub;
document.onkeydown = onKey;
window.onhashchange = openClip;
openClip();
requestAnimationFrame(animate);
