// Reads what src/export/sound.rs writes, as an AudioBuffer.
async function openSound({ rate, length, span, streams }) {
  const [steps, ...misses] = await Numbers.open(streams);
  const buffer = new AudioBuffer({ length, sampleRate: rate, numberOfChannels: 2 });
  const [left, right] = [0, 1].map((channel) => buffer.getChannelData(channel));
  const heard = [[0, 0], [0, 0]];
  for (let start = 0; start < length; start += span) {
    const step = steps.next();
    // The middle, and then the side.
    [1, -1].forEach((sign, part) => {
      const slope = steps.next();
      let [older, last] = heard[part];
      for (let at = start; at < Math.min(start + span, length); at++) {
        const sample = last + (((last - older) * slope) >> 2) + misses[part].next() * step;
        older = last;
        last = sample;
        left[at] += sample / 32767;
        right[at] += (sign * sample) / 32767;
      }
      heard[part] = [older, last];
    });
  }
  return buffer;
}
