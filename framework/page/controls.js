// The buttons, the slider and the keys.
/* global byId, clamp, formatNumber, keepSetting, keptSetting, setText, toggleTheme */
/* exported connectControls, showControls */

const zoomFactor = 1.5;
const panPixels = 80;

/** @typedef {{button?: string, keys: string[], run: () => void}} Command */

/** @param {Player} player @param {SearchPage | StoryPage} page @param {Link} link */
function connectControls(player, page, link) {
  const tree = "tree" in page ? page.tree : undefined;
  const scrubber = byId("scrubber", HTMLInputElement);
  scrubber.max = String(player.lastIndex);
  scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));

  const speed = byId("speed", HTMLSelectElement);
  speed.value = keptSetting("speed") ?? speed.value;
  // A browser may restore the list without an event, so the player reads it on every frame.
  player.stepsPerSecond = () => Number(speed.value);
  /** @param {number} notches */
  const changeSpeed = (notches) => {
    speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
    keepSetting("speed", speed.value);
  };
  speed.addEventListener("change", () => changeSpeed(0));
  changeSpeed(0);

  /** @param {number} steps */
  const move = (steps) => player.goTo(player.index + steps);

  // Page Up and Page Down are what a presenter's clicker sends.
  /** @type {Command[]} */
  const commands = [
    { button: "first", keys: ["Home"], run: () => player.goTo(0) },
    { button: "back", keys: ["ArrowLeft", "PageUp"], run: () => move(-1) },
    { button: "play", keys: [" "], run: () => player.togglePlaying() },
    { button: "forward", keys: ["ArrowRight", "PageDown"], run: () => move(1) },
    { button: "last", keys: ["End"], run: () => player.goTo(player.lastIndex) },
    { button: "previous-solution", keys: ["p"], run: () => player.goTo(player.previousSolution) },
    { button: "next-solution", keys: ["n"], run: () => player.goTo(player.nextSolution) },
    { button: "zoom-in", keys: ["+", "="], run: () => tree?.zoom(zoomFactor) },
    { button: "zoom-out", keys: ["-"], run: () => tree?.zoom(1 / zoomFactor) },
    { button: "whole-tree", keys: ["w"], run: () => tree?.frame("widestZoom") },
    { button: "follow", keys: ["f"], run: () => tree?.frame("readingZoom") },
    { button: "copy-link", keys: [], run: () => link.copy() },
    { button: "theme", keys: ["t"], run: toggleTheme },
    { button: "help", keys: ["?"], run: () => byId("keys", HTMLDialogElement).showModal() },
    { button: "skip-back", keys: [","], run: () => player.skipDeductions(-1) },
    { button: "skip-forward", keys: ["."], run: () => player.skipDeductions(1) },
    { button: "reasons", keys: [], run: () => document.body.classList.add("reasons-first") },
    { button: "to-tree", keys: [], run: () => document.body.classList.remove("reasons-first") },
    { keys: ["ArrowDown"], run: () => page.pointing.move(1) },
    { keys: ["ArrowUp"], run: () => page.pointing.move(-1) },
    { keys: ["Enter"], run: () => page.pointing.pick() },
    { keys: ["["], run: () => changeSpeed(-1) },
    { keys: ["]"], run: () => changeSpeed(1) },
    { keys: ["Shift+ArrowLeft"], run: () => tree?.pan(-panPixels, 0) },
    { keys: ["Shift+ArrowRight"], run: () => tree?.pan(panPixels, 0) },
    { keys: ["Shift+ArrowUp"], run: () => tree?.pan(0, -panPixels) },
    { keys: ["Shift+ArrowDown"], run: () => tree?.pan(0, panPixels) },
  ];
  connectButtons(commands);
  connectKeys(commands);
}

/** @param {Command[]} commands */
function connectButtons(commands) {
  for (const { button, run } of commands) {
    if (!button) continue;
    const element = byId(button, HTMLButtonElement);
    element.addEventListener("click", (event) => {
      // After a click with the mouse, Space should play and not press this button again.
      if (event.detail > 0) element.blur();
      run();
    });
  }
}

/** @param {Command[]} commands */
function connectKeys(commands) {
  addEventListener("keydown", (event) => {
    // Some keyboards need AltGr for brackets, and report it as Control and Alt.
    const isShortcut = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.metaKey || byId("keys", HTMLDialogElement).open) return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.key === "Enter" && target.matches("a, button, select")) return;
    if (["ArrowUp", "ArrowDown"].includes(event.key) && target.matches("select")) return;
    const shift = event.shiftKey ? "Shift+" : "";
    const name = event.key.length === 1 ? event.key.toLowerCase() : shift + event.key;
    const command = commands.find(({ keys }) => keys.includes(name));
    if (!command) return;
    event.preventDefault();
    command.run();
  });
}

/** @param {Player} player */
function showControls(player) {
  const { index, lastIndex, isPlaying } = player;
  byId("scrubber", HTMLInputElement).valueAsNumber = index;
  setText("position", `step ${formatNumber(index)} of ${formatNumber(lastIndex)}`);
  setText("play", isPlaying ? "Pause" : "Play");
  // A screen reader could not keep up with playing.
  byId("narration", HTMLElement).setAttribute("aria-live", isPlaying ? "off" : "polite");

  const useless = {
    first: index === 0,
    back: index === 0,
    forward: index === lastIndex,
    last: index === lastIndex,
    "previous-solution": player.previousSolution === undefined,
    "next-solution": player.nextSolution === undefined,
  };
  // Not `disabled`, which would take the keyboard's focus away from a button that has it.
  for (const [id, isUseless] of Object.entries(useless)) {
    byId(id, HTMLButtonElement).setAttribute("aria-disabled", String(isUseless));
  }
}
