// Works the player by buttons, keys, mouse and touch. `turn` opens the signal so many steps on.
function listen(turn) {
  const toggle = (id) => {
    $(id).setAttribute("aria-pressed", !isOn(id));
    return isOn(id);
  };
  const playOrPause = () => player.setPlaying(!player.isPlaying);
  for (const it of [$("play"), ...canvases]) it.onclick = playOrPause;
  $("back").onclick = () => player.seek(player.frame - 1);
  $("forward").onclick = () => player.seek(player.frame + 1);
  $("scrubber").oninput = () => player.seek(Number($("scrubber").value));
  $("speed").onchange = () => player.setPlaying(player.isPlaying);
  $("close").onclick = () => $("screens").classList.toggle("close", toggle("close"));
  $("sound").onclick = () => {
    // Browsers allow sound only after a click.
    player.audio ??= new AudioContext();
    $("sound").textContent = toggle("sound") ? "Turn sound off" : "Turn sound on";
    player.setPlaying(player.isPlaying, player.isPlaying && isOn("sound") ? 0 : player.frame);
  };
  addEventListener("resize", () => player.timeline?.drawRuler());
  listenToDrags();
  listenToKeys({
    " ": playOrPause,
    ArrowLeft: $("back").onclick,
    ArrowRight: $("forward").onclick,
    ArrowUp: () => turn(-1),
    ArrowDown: () => turn(1),
    m: $("sound").onclick,
    z: $("close").onclick,
    Escape: () => ($("detail").hidden = true),
  });
  $("detail").querySelector("button").onclick = () => ($("detail").hidden = true);
}

// A finger may be starting to scroll or to tap, so it scrubs only once it has moved sideways.
function listenToDrags() {
  const SLACK_PX = 10;
  let drag = null;
  const scrub = ({ clientX: x, clientY: y, buttons }) => {
    if (!drag || buttons !== 1) return;
    drag.scrubs ||= Math.abs(x - drag.x) > Math.max(SLACK_PX, Math.abs(y - drag.y));
    const { left, width } = $("track").getBoundingClientRect();
    if (drag.scrubs) player.seek(Math.round(((x - left) / width) * $("scrubber").max));
  };
  $("timeline").onpointerdown = (event) => {
    const start = { x: event.clientX, y: event.clientY, scrubs: event.pointerType === "mouse" };
    drag = event.target.closest(".bars, #ruler") && start;
    scrub(event);
  };
  addEventListener("pointermove", scrub);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (drag = null));
}

// A control keeps its own keys only if it was reached by Tab. After a click, they work the clip.
function listenToKeys(actions) {
  let isTabbing = true;
  addEventListener("pointerdown", () => (isTabbing = false), true);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    isTabbing ||= key === "Tab";
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    const isOwn = target.matches("select") || (key === " " && target.matches("button:not(.row)"));
    if (!action || (isTabbing && isOwn) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Firefox presses a button as Space comes up, whatever became of it going down.
    if (isOwn) target.blur();
    action();
  });
}
