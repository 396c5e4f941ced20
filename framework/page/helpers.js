// Small functions that several panels share.
/* exported addSvg, byId, clamp, createElement, formatNumber, plural, setFacts, setText, shorten */

/**
 * @template {Element} Type
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} named ${id}`);
  return element;
}

/** @param {string} tag @param {string} text */
function createElement(tag, text = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

/**
 * @param {Element} parent @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addSvg(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return parent.appendChild(element);
}

/**
 * Leaves an unchanged text alone, which spares the browser a layout.
 * @param {string} id @param {string} text
 */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Writes a text so that no line breaks beside a sign, as within "x ≠ 3".
 * @param {Element} element @param {string} text
 */
function setFacts(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(/((?<!\S)\S{1,16} [=≠≤≥] \S{1,12})/).map((part, at) => {
    if (at % 2 === 0) return part;
    const fact = createElement("span", part);
    fact.className = "fact";
    return fact;
  });
  element.replaceChildren(...parts);
}

/** @param {number} value @param {number} lowest @param {number} highest */
function clamp(value, lowest, highest) {
  return Math.max(lowest, Math.min(value, highest));
}

const formatNumber = new Intl.NumberFormat("en-US").format;

/** @param {number | bigint} count @param {string} noun */
function plural(count, noun) {
  return `${formatNumber(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} longest in characters, the ellipsis included */
function shorten(text, longest) {
  const characters = [...text];
  return characters.length <= longest ? text : `${characters.slice(0, longest - 1).join("")}…`;
}
