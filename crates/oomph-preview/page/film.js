// Reads what src/export/film writes, and makes exactly the pixels that it expects.
class Film {
  // `shared` is what every film has in common.
  constructor(shared, streams) {
    Object.assign(this, shared, { streams });
    this.sums = new Int32Array(3 * 64);
    this.row = new Int32Array(2 * 9 * 8);
  }

  // Makes the next frame in `into`. Pictures are Uint32Arrays.
  step(into, before, partner) {
    const [motions, modes, nudges] = this.streams;
    const { width, height, layers } = this;
    const stills = [before, this.scenery, partner];
    const bytes = new Uint8ClampedArray(into.buffer);
    const moves = Int32Array.from({ length: 4 * stills.length * layers }, () => motions.next());
    into.set(before);
    for (let top = 0; top < height; top += 8) {
      for (let left = 0; left < width; left += 8) {
        const mode = modes.next();
        if (mode === 0) continue;
        const source = mode >> 2;
        const zoom = moves[4 * source], turn = moves[4 * source + 1], x = left + 4, y = top + 4;
        let dx = (zoom * x - turn * y + moves[4 * source + 2] + 2048) >> 12;
        let dy = (turn * x + zoom * y + moves[4 * source + 3] + 2048) >> 12;
        if (mode & 2) {
          dx += 4 * nudges.next();
          dy += 4 * nudges.next();
        }
        this.take(into, stills[Math.floor(source / layers)], left, top, dx, dy);
        if (mode & 1) this.repair(bytes, left, top);
      }
    }
  }

  // Mixes two parts of a colour at once, each in 16 bits.
  take(into, from, left, top, dx, dy) {
    const { width, height, row } = this;
    const across = dx & 15, down = dy & 15, x0 = left + (dx >> 4), y0 = top + (dy >> 4);
    for (let y = 0, at = 0; y < 9; y++) {
      const start = Math.min(Math.max(y0 + y, 0), height - 1) * width;
      let near = from[start + Math.min(Math.max(x0, 0), width - 1)];
      for (let x = 1; x <= 8; x++) {
        const far = from[start + Math.min(Math.max(x0 + x, 0), width - 1)];
        row[at++] = (near & 0xff00ff) * (16 - across) + (far & 0xff00ff) * across;
        row[at++] = ((near >> 8) & 0xff) * (16 - across) + ((far >> 8) & 0xff) * across;
        near = far;
      }
    }
    for (let y = 0, at = 0; y < 8; y++) {
      for (let x = 0; x < 8; x++, at += 2) {
        const redBlue = (Math.imul(row[at], 16 - down) + Math.imul(row[at + 16], down) + 0x800080) >>> 8;
        const green = row[at + 1] * (16 - down) + row[at + 17] * down + 0x80;
        into[(top + y) * width + left + x] = 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
      }
    }
  }

  repair(bytes, left, top) {
    const { sums, waves, terms, width } = this;
    const gaps = this.streams[3], amounts = this.streams[4];
    sums.fill(0);
    for (let term = -1, gap; (gap = gaps.next()); ) {
      const [plane, u, v, step] = terms[(term += gap)];
      const amount = amounts.next() * step, across = waves[u], down = waves[v];
      for (let y = 0, at = 64 * plane; y < 8; y++) {
        for (let x = 0; x < 8; x++) sums[at++] += amount * down[y] * across[x];
      }
    }
    for (let at = 0; at < 64; at++) {
      const light = sums[at] + (1 << 14), orange = sums[at + 64], green = sums[at + 128];
      const pixel = 4 * ((top + (at >> 3)) * width + left + (at & 7));
      bytes[pixel] += (light + orange - green) >> 15;
      bytes[pixel + 1] += (light + green) >> 15;
      bytes[pixel + 2] += (light - orange - green) >> 15;
    }
  }
}

// A clip's two films, which are read together.
class Reel {
  // Each frame is made from the one before, so this many are kept to start again from.
  static MARKS = 24;

  static async open(shared, clip) {
    const streams = await Promise.all(clip.sides.map((side) => Numbers.open(side.film)));
    return new Reel(shared, streams, clip.frames);
  }

  constructor(shared, streams, frames) {
    this.films = streams.map((it) => new Film(shared, it));
    this.streams = streams.flat();
    this.between = Math.max(Math.ceil(frames / Reel.MARKS), 12);
    [this.pictures, this.spare] = [0, 1].map(() => streams.map(() => shared.scenery.slice()));
    this.marks = [];
    this.made = 0;
  }

  // Both pictures of a frame. They are good until the next call.
  picturesOf(frame) {
    const nearest = Math.min(Math.floor(frame / this.between), this.marks.length - 1);
    if (this.made > frame + 1 || this.made < nearest * this.between) {
      const { pictures, places } = this.marks[nearest];
      pictures.forEach((picture, side) => this.pictures[side].set(picture));
      places.forEach((at, stream) => (this.streams[stream].at = at));
      this.made = nearest * this.between;
    }
    for (; this.made <= frame; this.made++) {
      if (this.made === this.marks.length * this.between) {
        this.marks.push({ pictures: this.pictures.map((it) => it.slice()), places: this.streams.map((it) => it.at) });
      }
      const [before, next] = [this.pictures, this.spare];
      this.films[0].step(next[0], before[0], before[0]);
      this.films[1].step(next[1], before[1], next[0]);
      [this.pictures, this.spare] = [next, before];
    }
    return this.pictures;
  }
}
