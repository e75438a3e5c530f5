// Runs before each page of a test, for the test to see the page by.
var errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));

var all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
var one = (selector) => all(selector)[0];
var texts = (selector) => all(selector).map((it) => it.textContent.trim());

// The limit only keeps a broken page from hanging the tests.
async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 6000) throw new Error(`never so: ${holds} ${errors}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

function seek(frame) {
  one("#scrubber").value = frame;
  one("#scrubber").dispatchEvent(new Event("input"));
}

async function reach(element) {
  element.scrollIntoView({ block: "center" });
  // A touch is aimed at what was last drawn.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

var pixels = (side, ...area) => all("canvas")[side].getContext("2d").getImageData(...area).data;
var isEnemyWhite = () => [0, 1].map((side) => pixels(side, 390, 230, 1, 1).every((it) => it > 235));

// There is no sound card, so this keeps what would be played.
var played = null;
AudioBufferSourceNode.prototype.stop = () => {};
AudioBufferSourceNode.prototype.start = function () {
  played = this.buffer;
};

// What the progress bar said as the page loaded.
var progress = new Set();
new MutationObserver(() => progress.add(texts("#loading")[0] ?? "none")).observe(document, { childList: true, subtree: true });

// The text that is cut off, tiny, or too faint against the lighter of the page's two grounds.
function unreadable() {
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const ground = luminance(getComputedStyle(one("#timeline")).backgroundColor);
  const isBad = (it) => {
    const { color, fontSize, opacity } = getComputedStyle(it);
    const [own, room] = [it, it.closest(".bars, #ruler, body")].map((it) => it.getBoundingClientRect());
    const isCut = own.left < room.left - 1 || own.right > room.right + 1 || it.scrollWidth > it.clientWidth + 1;
    return isCut || parseFloat(fontSize) < 12 || (luminance(color) * opacity + 0.05) / (ground + 0.05) < 4.5;
  };
  const labels = all("h2, .row span, .row small, #ruler span, #clock, #payload, nav a:not([aria-current=true]), li");
  return labels.filter(isBad).map((it) => it.textContent);
}
