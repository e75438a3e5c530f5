// Text always goes in as text, never as markup.
function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A lane for each channel: a bar for each effect, over a chart of how strongly the channel acts.
class Timeline {
  static HUES = { time: 265, camera: 205, screen: 45, target: 345, world: 22, sound: 155, pad: 300, game: 185 };
  static ROW_PX = 21;
  static MOST_ROWS = 10;
  static LETTER_PX = 6.8;

  constructor(parent, clip, lanes, fps) {
    this.last = clip.frames - 1;
    this.bars = [];
    parent.replaceChildren();
    lanes.forEach((lane) => this.addLane(parent, lane));
    this.addRuler(parent, clip, fps);
  }

  percent(frames) {
    return `${(100 * frames) / this.last}%`;
  }

  addLane(parent, { name, bars, levels }) {
    const lane = element("div", parent, { className: bars.length ? "lane" : "lane idle" });
    lane.style.setProperty("--hue", Timeline.HUES[name] ?? 0);
    element("h2", lane, { textContent: name });
    const area = element("div", lane, { className: "bars" });
    const steps = levels.map((level, frame) => `V${100 - level}H${frame + 1}`).join("");
    area.innerHTML = `<svg viewBox="0 0 ${this.last} 100" preserveAspectRatio="none"><path d="M0 100${steps}V100Z"/></svg>`;
    const framesPerLetter = (Timeline.LETTER_PX * this.last) / Math.max(area.clientWidth, 1);
    // Effects of one name share a row and one label. This is the frame from which each row is free.
    const rows = [];
    for (const label of new Set(bars.map((bar) => bar.label))) {
      const alike = bars.filter((bar) => bar.label === label);
      const free = rows.findIndex((from) => from <= alike[0].start);
      const row = free < 0 ? Math.min(rows.length, Timeline.MOST_ROWS - 1) : free;
      for (const { source, start, end } of alike) {
        const bar = element("div", area, { className: "bar", title: `${label}, ${end - start} frames\n${source}` });
        bar.style.cssText = `left:${this.percent(start)};width:${this.percent(end - start)};top:${4 + row * Timeline.ROW_PX}px`;
        this.bars.push({ bar, start, end });
      }
      const { bar, start, end } = this.bars.at(-alike.length);
      const detail = alike.length > 1 ? `× ${alike.length}` : `${end - start} f`;
      if ((rows[row] ?? 0) <= start) {
        element("small", element("span", bar, { textContent: label }), { textContent: detail });
      }
      const labelEnd = start + (label.length + detail.length + 3) * framesPerLetter;
      rows[row] = Math.max(rows[row] ?? 0, labelEnd, ...alike.map((it) => it.end));
    }
    area.style.height = `${5 + Math.max(rows.length, 1) * Timeline.ROW_PX}px`;
  }

  // With one signal, times count from that.
  addRuler(parent, { signals }, fps) {
    const lane = element("div", parent, { className: "lane" });
    element("div", lane);
    const ruler = element("div", lane, { className: "bars ruler" });
    const origin = signals.length === 1 ? signals[0].frame : 0;
    const step = [0.1, 0.25, 0.5, 1, 2, 5].find((s) => (s * fps * ruler.clientWidth) / this.last > 70) ?? 10;
    for (let tick = 0; origin + tick * step * fps < this.last; tick++) {
      const mark = element("span", ruler, { textContent: `${+(tick * step).toFixed(2)} s` });
      mark.style.left = this.percent(origin + tick * step * fps);
    }
  }

  show(frame) {
    for (const { bar, start, end } of this.bars) {
      bar.classList.toggle("running", start <= frame && frame < end);
    }
  }
}
