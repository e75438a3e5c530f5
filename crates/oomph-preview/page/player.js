const canvases = [...document.querySelectorAll("canvas")];
const isOn = (id) => $(id).getAttribute("aria-pressed") === "true";

// Plays one clip at a time, with its sound and its timeline.
const player = {
  clip: null,
  frame: 0,
  started: null,
  cue: 0,

  get side() {
    return this.clip.sides[0].lanes ? Number($("side").value) : 1;
  },
  get speed() {
    return Number($("speed").value);
  },
  get isPlaying() {
    return this.started !== null;
  },

  load(clip, reel, fps) {
    Object.assign(this, { clip, reel, fps, frame: 0, sounds: [] });
    $("scrubber").max = clip.frames - 1;
  },

  chart() {
    this.timeline = new Timeline(this.clip, this.side, this.fps);
  },

  show(frame) {
    this.frame = frame;
    this.reel.picturesOf(frame).forEach((picture, side) => {
      const canvas = canvases[side];
      canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(picture.buffer), canvas.width), 0, 0);
      canvas.dataset.frame = frame;
    });
    this.timeline.show(frame);
    const { since, name, caption } = clock(this.clip, frame);
    $("scrubber").value = frame;
    $("scrubber").ariaValueText = name;
    $("clock").value = `${name} · ${signed(Math.round((1000 * since) / this.fps))} ms`;
    $("payload").textContent = caption;
  },

  // Starts, moves or stops the sound, to match the picture.
  async cueSound() {
    const cue = ++this.cue;
    this.voice?.stop();
    this.voice = null;
    const { sound } = this.clip.sides[this.side];
    if (!this.isPlaying || !isOn("sound") || !sound) return;
    const buffer = await (this.sounds[this.side] ??= openSound(sound));
    if (cue !== this.cue) return;
    this.voice = new AudioBufferSourceNode(this.audio, { buffer, playbackRate: this.speed });
    this.voice.connect(this.audio.destination);
    // What is started now is heard a little later, so it starts that much further in.
    const latencyS = (this.audio.outputLatency ?? 0) * this.speed;
    this.voice.start(0, this.position(performance.now()) / this.fps + latencyS);
  },

  position(now) {
    return this.started.frame + (Math.max(now - this.started.at, 0) / 1000) * this.fps * this.speed;
  },

  setPlaying(playing, frame = this.frame) {
    if (!this.clip) return;
    this.started = playing ? { at: performance.now(), frame } : null;
    $("play").textContent = playing ? "Pause" : "Play";
    this.show(frame);
    this.cueSound();
  },

  seek(frame) {
    if (this.clip) this.setPlaying(false, Math.min(Math.max(frame, 0), this.clip.frames - 1));
  },

  animate(now) {
    requestAnimationFrame((now) => this.animate(now));
    if (!this.isPlaying) return;
    const frame = Math.floor(this.position(now));
    if (frame >= this.clip.frames) this.setPlaying(true, 0);
    else if (frame !== this.frame) this.show(frame);
  },
};
