// Light or dark. This runs before the page is drawn, so that it never flashes the wrong one.
/* exported toggleTheme */

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

function toggleTheme() {
  setTheme(document.documentElement.dataset.theme !== "dark");
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
