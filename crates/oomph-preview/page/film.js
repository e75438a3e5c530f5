// One side of a clip: its frames and its sound.
class Film {
  // How many frames are made ready before they are due.
  static AHEAD = 24;

  constructor(side, canvas) {
    this.side = side;
    this.context = canvas.getContext("2d");
    this.images = new Map();
    this.wanted = null;
  }

  image(patch) {
    if (!this.images.has(patch)) {
      const image = new Image();
      image.onload = () => this.paint();
      image.src = "data:image/jpeg;base64," + this.side.patches[patch][2];
      this.images.set(patch, image);
    }
    return this.images.get(patch);
  }

  // Shows a frame as soon as its images have loaded.
  show(frame) {
    const { frames } = this.side;
    const soon = Array.from({ length: Film.AHEAD }, (_, later) => frames[(frame + later) % frames.length]);
    const kept = new Set([0, ...soon]);
    kept.forEach((patch) => this.image(patch));
    for (const patch of this.images.keys()) {
      if (!kept.has(patch)) this.images.delete(patch);
    }
    this.wanted = frame;
    this.paint();
  }

  paint() {
    if (this.wanted === null) return;
    const layers = [0, this.side.frames[this.wanted]];
    if (!layers.every((patch) => this.image(patch).complete)) return;
    for (const patch of layers) {
      const [x, y] = this.side.patches[patch];
      this.context.drawImage(this.image(patch), x, y);
    }
    this.context.canvas.dataset.frame = this.wanted;
    this.wanted = null;
  }

  // Leaves the canvas to the next clip.
  close() {
    this.wanted = null;
    delete this.context.canvas.dataset.frame;
  }

  // Its sound as an AudioBuffer, or null if it is silent.
  async sound(audio) {
    if (!this.side.sound) return null;
    this.decoded ??= audio.decodeAudioData(
      Uint8Array.from(atob(this.side.sound), (letter) => letter.charCodeAt(0)).buffer,
    );
    return this.decoded;
  }
}
