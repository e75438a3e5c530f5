// What the page shows. The scripts that follow this one call `begin`, `receiveOutline` and `receiveClip`.
const page = { shared: null, outline: null, clips: new Map(), wanted: null, opened: null };

const linkTo = ({ stem }) => `#${encodeURIComponent(stem)}`;
const isLoaded = ({ stem, version }) => page.clips.get(stem)?.version === version;

function fill(id, texts) {
  $(id).replaceChildren();
  for (const textContent of texts) element("li", $(id), { textContent });
}

function begin(shared) {
  const { size, film } = (page.shared = shared);
  const [width, height] = size;
  page.film = unpack(film.scenery).then((bytes) => ({
    ...film.repair, width, height, layers: film.layers, scenery: new Uint32Array(bytes.buffer),
  }));
  canvases.forEach((canvas) => Object.assign(canvas, { width, height }));
  listen((step) => {
    const { clips } = page.outline;
    location.hash = linkTo(clips.at((clips.indexOf(page.wanted) + step) % clips.length));
  });
  $("side").onchange = () => {
    describe();
    player.setPlaying(player.isPlaying);
  };
  addEventListener("hashchange", choose);
  addEventListener("DOMContentLoaded", () => {
    const lacking = () => page.outline.clips.filter((it) => it.version !== null && !isLoaded(it));
    if (page.outline.news) followWatch(() => lacking().map((it) => it.stem));
  });
  player.animate();
}

function receiveOutline(outline) {
  const before = page.outline;
  if (JSON.stringify(outline) === JSON.stringify(before)) return;
  const { title, against, clips, news } = (page.outline = outline);
  document.title = `${title} · Oomph preview`;
  $("title").textContent = title;
  const labels = against === null ? ["Juice off", "Juice on"] : [`Before: ${against}`, `After: ${title}`];
  canvases.forEach((canvas, side) => (canvas.ariaLabel = canvas.nextElementSibling.textContent = labels[side]));
  $("side").hidden = $("legend").hidden = against === null;
  // Links are kept, so that a watch does not take the focus from one.
  const links = $("signals").children;
  while (links.length > clips.length) links[clips.length].remove();
  clips.forEach((clip, nth) => {
    const link = links[nth] ?? element("a", $("signals"));
    Object.assign(link, { textContent: clip.name, href: linkTo(clip) });
    if (clip.isChanged) element("small", link, { textContent: " changed" });
  });
  $("errors").hidden = !news?.errors;
  $("errors").lastElementChild.textContent = news?.errors ?? "";
  fill("warnings", outline.warnings);

  // After a save, show what was edited.
  const edited = before && news.save !== before.news.save ? news.edited.map((nth) => clips[nth]) : [];
  if (edited.length && !edited.some((it) => it.stem === page.wanted.stem)) location.replace(linkTo(edited[0]));
  choose();
}

function receiveClip({ stem, version }, clip) {
  page.clips.set(stem, { ...clip, stem, version });
  choose();
}

function showProgress() {
  const { clips, news } = page.outline;
  const done = clips.length - (news?.left || clips.filter((it) => it.version !== null && !isLoaded(it)).length);
  $("loading").hidden = done === clips.length;
  $("loading").firstElementChild.textContent = `${news?.left ? "Rendered" : "Loaded"} ${done} of ${clips.length}`;
  Object.assign($("loading").lastElementChild, { max: clips.length, value: done });
}

function linkedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

// Opens the clip that the address names, as soon as it is here.
async function choose() {
  const { clips } = page.outline;
  const name = linkedName();
  const linked = clips.find((it) => it.stem === name) ?? clips.find((it) => it.name === name);
  const isUnknown = name !== "" && !linked;
  const wanted = (page.wanted = linked ?? clips.find((it) => it.isChanged) ?? clips[0]);
  clips.forEach((it, nth) => $("signals").children[nth].setAttribute("aria-current", it === wanted));
  $("unknown").hidden = !isUnknown;
  $("unknown").textContent = `This preview has no signal “${name}”. Choose one above, or press Play for ${wanted.name}.`;
  showProgress();

  const clip = page.clips.get(wanted.stem);
  if (isUnknown && name !== page.unknown) player.setPlaying(false);
  const isOpen = clip === page.opened && Boolean(page.unknown) === isUnknown;
  page.unknown = isUnknown ? name : null;
  if (isOpen) return;
  page.opened = clip;
  if (!clip) {
    player.setPlaying(false);
    player.clip = null;
    $("clip").inert = true;
    return;
  }
  const reel = await Reel.open(await page.film, clip);
  if (clip !== page.opened) return;
  player.load(clip, reel, page.shared.fps);
  $("clip").inert = false;
  describe();
  const flashes = clip.sides.some((side) => side.flashes?.fails);
  $("alert").hidden = !flashes;
  player.setPlaying(!flashes && !page.unknown && !matchMedia("(prefers-reduced-motion: reduce)").matches, 0);
}

// All that depends on which side is chosen.
function describe() {
  const { clip, side } = player;
  const { remarks, flashes } = clip.sides[side];
  player.chart();
  const isCompared = page.outline.against !== null;
  $("changes").hidden = !isCompared;
  fill("changes", isCompared && !clip.changes.length ? ["Nothing changed in this signal."] : clip.changes);
  const [own, other] = side ? ["after", "before"] : ["before", "after"];
  $("legend").textContent = `Bars and shading: ${own}. Dashed line: ${other}, where it differs, on the same scale.`;
  fill("remarks", [...clip.notes, ...remarks, ...flashes.findings]);
  $("flashes").textContent = `Flashes: ${flashes.verdict}. ${page.shared.disclaimer}`;
  for (const link of $("files").children) {
    link.href = `${encodeURIComponent(clip.stem)}${side ? "" : ".before"}.${link.dataset.ending}`;
  }
}
