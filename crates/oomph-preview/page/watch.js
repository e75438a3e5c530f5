// Keeps up with `oomph preview --watch`. A page opened from disk may not fetch, but may load scripts.
function loadScript(name) {
  return new Promise((resolve) => {
    const script = element("script", document.head, { src: `${encodeURIComponent(name)}?${Date.now()}` });
    script.onload = script.onerror = (event) => {
      script.remove();
      resolve(event.type === "load");
    };
  });
}

// `lacking` gives the stems of the clips that are out of date.
async function followWatch(lacking) {
  const PAUSE_MS = 60;
  // The page may have been copied away from its folder.
  const MOST_MISSES = 20;
  for (let misses = 0; misses < MOST_MISSES; ) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    misses = (await loadScript("watch.js")) ? 0 : misses + 1;
    for (const stem of lacking()) await loadScript(`${stem}.clip.js`);
  }
}
