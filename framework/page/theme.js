// Light or dark. This runs before the page is drawn, so that it never flashes the wrong one.
/* global keepSetting, keptSetting */
/* exported toggleTheme */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string | null} theme where null is the system's */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme ?? (prefersDark.matches ? "dark" : "light");
  dispatchEvent(new Event("themechange"));
}

function toggleTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  keepSetting("theme", theme);
  setTheme(theme);
}

prefersDark.addEventListener("change", () => setTheme(keptSetting("theme")));
setTheme(keptSetting("theme"));
