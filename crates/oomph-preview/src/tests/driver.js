// Uses the page as a person would, and writes down what it sees.
{
  const seen = { errors: [] };
  addEventListener("error", (event) => seen.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => seen.errors.push(event.blockedURI));
  // A headless browser on virtual time draws no frames of its own.
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 16);
  // Nor has it a sound card, so this keeps what would be decoded and played.
  let wav = null;
  AudioContext.prototype.decodeAudioData = async (bytes) => {
    wav = new Int16Array(bytes.slice(44));
    return new AudioBuffer({ length: wav.length / 2, sampleRate: 48000 });
  };
  AudioBufferSourceNode.prototype.stop = () => {};
  AudioBufferSourceNode.prototype.start = (_, offset) => {
    if (offset < 0.2) seen.soundStartsOnFrame = Math.floor(wav.findIndex((it) => Math.abs(it) > 300) / 1600);
  };

  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((it) => it.firstChild.textContent);
  const click = (selector) => all(selector).at(-1).click();
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

  // Whether the enemy is white on each side, once both show this frame.
  const isWhite = async (frame) => {
    while (!all("canvas").every((canvas) => canvas.dataset.frame === String(frame))) await wait(10);
    return all("canvas").map((canvas) => canvas.getContext("2d").getImageData(390, 230, 1, 1).data.every((it) => it > 235));
  };

  const use = async () => {
    await wait(300);
    const [scrubber] = all("#scrubber");
    seen.playsByItself = scrubber.value > 5;
    scrubber.value = 23;
    scrubber.dispatchEvent(new Event("input"));
    seen.isWhite = { before: await isWhite(23) };
    press("ArrowRight");
    seen.isWhite.hit = await isWhite(24);
    click("#forward");
    seen.clock = all("#clock")[0].value;
    seen.running = texts(".bar.running span");
    for (let step = 0; step < 3; step++) press("ArrowRight");
    click("#back");
    seen.isWhite.after = await isWhite(27);
    Object.assign(seen, { labels: texts("figcaption"), lanes: texts(".lane h2"), remarks: texts("#remarks li"), signals: texts("nav a") });
    click("#play");
    click("#sound");
    await wait(100);
    click("nav a");
    await wait(100);
    seen.lastClipsBars = texts(".bar span");
    seen.images = all("img").length;
  };

  addEventListener("load", async () => {
    await use().catch((error) => seen.errors.push(String(error)));
    const textContent = JSON.stringify(seen).replace(/[<>&]/g, (it) => `\\u00${it.charCodeAt(0).toString(16)}`);
    document.body.append(Object.assign(document.createElement("pre"), { id: "seen", textContent }));
  });
}
