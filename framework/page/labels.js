// A few characters for each node of the tree, which tell its choice from the others.
/* global shorten */
/* exported labelsOf */

const longestLabel = 14;

/**
 * @template Item
 * @param {Iterable<Item>} items @param {(item: Item) => unknown} keyOf
 */
function groupsOf(items, keyOf) {
  /** @type {Map<unknown, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups.values();
}

/** How many parts all the lists start with. @param {string[][]} lists */
function sharedLength([first, ...others]) {
  const at = first.findIndex((part, index) => others.some((list) => list[index] !== part));
  return at < 0 ? first.length : at;
}

/**
 * Shortens texts. Those that would then read the same lose their middle in place of their end.
 * @param {Set<string>} texts
 */
function distinctLabels(texts) {
  const labels = new Map([...texts].map((text) => [text, shorten(text, longestLabel) || "“”"]));
  for (const alike of [...groupsOf(texts, (text) => labels.get(text))]) {
    if (alike.length === 1) continue;
    const characters = alike.map((text) => [...text]);
    const shared = sharedLength(characters);
    const word = characters[0].lastIndexOf(" ", shared - 1) + 1;
    const from = shared - word < 6 ? word : shared - 2;
    characters.forEach((all, index) => {
      const rest = shorten(all.slice(from).join(""), longestLabel - 3);
      labels.set(alike[index], `${all.slice(0, 3).join("")}…${rest}`);
    });
  }
  for (const alike of [...groupsOf(texts, (text) => labels.get(text))]) {
    if (alike.length > 1) for (const text of alike) labels.set(text, text);
  }
  return labels;
}

/**
 * For choices of one cell each: what they write there, or else the one word in which they differ.
 * @param {TreeNode[]} family
 */
function cellLabels(family) {
  const words = family.map(({ choice }) => choice.text.split(/[ ,]+/));
  const differing = sharedLength(words);
  return family.map(({ choice, drawing }, index) => {
    const written = typeof drawing === "object" ? drawing.texts[choice.cells[0]] ?? "" : "";
    const word = words[index][differing] ?? words[index].at(-1);
    return [written, word].find((text) => /^\w{1,3}$/.test(text));
  });
}

/** @param {TreeNode[]} nodes */
function labelsOf(nodes) {
  const shortened = distinctLabels(new Set(nodes.slice(1).map(({ choice }) => choice.text)));
  const labels = nodes.map(({ choice: { text } }) =>
    /^\w+ (\d+) \(/.exec(text)?.[1] ?? shortened.get(text) ?? "");
  labels[0] = "";

  const indices = [...nodes.keys()].slice(1);
  for (const family of groupsOf(indices, (node) => nodes[node].parent)) {
    const choices = family.map((node) => nodes[node].choice);
    // A comparison, such as "x ≠ 3", means nothing without its sign.
    if (choices.some(({ text, cells }) => cells.length !== 1 || /[=≠<>≤≥]/.test(text))) continue;
    const short = cellLabels(family.map((node) => nodes[node]));
    if (new Set(short).size < family.length) continue;
    family.forEach((node, index) => labels[node] = short[index] ?? labels[node]);
  }
  return labels;
}
