// What a reload keeps. A browser may forbid storage, and then it keeps nothing.
/* exported keepSetting, keptSetting */

/** @param {string} name */
function keptSetting(name) {
  try {
    return sessionStorage.getItem(`backtrack ${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
function keepSetting(name, value) {
  try {
    sessionStorage.setItem(`backtrack ${name}`, value);
  } catch {
    // The setting still holds until the page is left.
  }
}
