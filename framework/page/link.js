// Keeps the step in the page's address, as #step=123.
/* global setText */
/* exported Link */

// Browsers refuse to change the address on every frame.
const linkMilliseconds = 500;

class Link {
  #timer = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    addEventListener("hashchange", ({ newURL }) => this.follow(new URL(newURL).hash));
    // At the end of a gesture the address is brought up to date at once.
    for (const type of ["click", "keyup", "change"]) addEventListener(type, () => this.#write());
  }

  /** Goes to the step in the address, or to the start if it names none. */
  follow(hash = location.hash) {
    // The page itself writes 1,095, and a program that passes a link on may escape the comma.
    this.player.goTo(Number(/^#step=(\d+)$/.exec(hash.replace(/,|%2C/gi, ""))?.[1] ?? 0));
  }

  update() {
    this.#timer ||= setTimeout(() => this.#write(), linkMilliseconds);
  }

  async copy() {
    this.#write();
    try {
      await navigator.clipboard.writeText(location.href);
      setText("copy-link", "Copied");
    } catch {
      setText("copy-link", "Copy the address bar");
    }
    setTimeout(() => setText("copy-link", "Copy link"), 2000);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const hash = `#step=${this.player.index}`;
    if (hash !== location.hash) history.replaceState(null, "", hash);
  }
}
