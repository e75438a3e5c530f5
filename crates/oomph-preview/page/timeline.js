const $ = (id) => document.getElementById(id);

// Text always goes in as text, never as markup.
function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;

// A frame, counted from the event that it belongs to. `Clip::clock` counts the same way.
function clock({ signals }, frame) {
  const nth = signals.findLastIndex((it) => it.frame - it.lead <= frame);
  const since = frame - (signals[nth]?.frame ?? 0);
  const event = nth >= 0 && signals.length > 1 ? ` of event ${nth + 1}` : "";
  return { since, name: `frame ${signed(since)}${event}`, caption: signals[nth]?.caption ?? "" };
}

// A lane for each channel: a row for each effect, over a chart of how strongly the channel acts.
class Timeline {
  static HUES = { time: 265, camera: 205, screen: 45, target: 345, world: 22, sound: 155, pad: 300, game: 185 };

  // In a comparison, the side that is not `chosen` is drawn as a line, on the same scale.
  constructor(clip, chosen, fps) {
    Object.assign(this, { clip, fps, last: clip.frames - 1, bars: [] });
    $("lanes").replaceChildren();
    clip.sides[chosen].lanes.forEach((lane, nth) => this.addLane(lane, clip.sides[1 - chosen].lanes?.[nth]));
    this.drawRuler();
    $("detail").hidden = true;
  }

  percent(frames) {
    return `${(100 * frames) / this.last}%`;
  }

  addLane(own, other) {
    const isIdle = !own.rows.length && !other?.rows.length;
    const differs = other && (own.peak !== other.peak || String(own.levels) !== String(other.levels));
    const lane = element("div", $("lanes"), { className: isIdle ? "lane idle" : "lane" });
    lane.classList.toggle("differs", Boolean(differs));
    lane.style.setProperty("--hue", Timeline.HUES[own.name] ?? 0);
    element("h2", lane, { textContent: own.name });
    const area = element("div", lane, { className: "bars" });
    const top = Math.max(own.peak, other?.peak ?? 0);
    const path = ({ levels, peak }, name) => {
      const steps = levels.map((level, frame) => `V${100 - (level * peak) / top}H${frame + 1}`);
      return `<path class="${name}" d="M0 100${steps.join("")}V100"/>`;
    };
    const paths = path(own, "own") + (differs ? path(other, "other") : "");
    area.innerHTML = `<svg viewBox="0 0 ${this.last} 100" preserveAspectRatio="none" aria-hidden="true">${paths}</svg>`;
    own.rows.forEach((row) => this.addRow(area, row));
  }

  addRow(area, effect) {
    const { label, rule, file, line, text, spans } = effect;
    const [[start, end]] = spans;
    const source = `Rule ${rule}, in ${file}, line ${line}`;
    const row = element("button", area, { className: "row", title: source });
    for (const [start, end] of spans) {
      const bar = element("i", row, { className: "bar" });
      bar.style.cssText = `left:${this.percent(start)};width:${this.percent(Math.min(end, this.last) - start)}`;
      this.bars.push({ bar, start, end });
    }
    // This gives way, so that a label near the end stays whole.
    element("b", row).style.flexBasis = this.percent(start);
    const name = element("span", row, { textContent: label });
    element("small", name, { textContent: spans.length > 1 ? ` × ${spans.length}` : ` ${end - start} f` });
    row.onfocus = row.onclick = () => {
      const length = `${end - start} ${end - start === 1 ? "frame" : "frames"}`;
      const runs = spans.length > 1 ? `, the first of ${spans.length} runs` : "";
      const lines = [`${label}: ${length} from ${clock(this.clip, start).name}${runs}`, source, text];
      lines.forEach((text, nth) => ($("detail").children[nth].textContent = text));
      $("detail").hidden = false;
      document.querySelector(".row.chosen")?.classList.remove("chosen");
      row.classList.add("chosen");
    };
  }

  // With one signal, times count from that.
  drawRuler() {
    const { clip, fps, last } = this;
    const pixels = $("ruler").clientWidth / last;
    const origin = clip.signals.length === 1 ? clip.signals[0].frame : 0;
    const step = [0.1, 0.25, 0.5, 1, 2, 5].find((s) => s * fps * pixels > 60) ?? 10;
    $("ruler").replaceChildren();
    for (let tick = 0; (last - origin - tick * step * fps) * pixels > 44; tick++) {
      const mark = element("span", $("ruler"), { textContent: `${+(tick * step).toFixed(2)} s` });
      mark.style.left = this.percent(origin + tick * step * fps);
    }
  }

  show(frame) {
    $("playhead").style.left = this.percent(frame);
    for (const { bar, start, end } of this.bars) {
      bar.classList.toggle("running", start <= frame && frame < end);
    }
  }
}
