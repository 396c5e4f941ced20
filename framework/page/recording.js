// The recorded tree as html.hpp writes it, and what can be read off it without replaying.
/* exported readNodes */

/**
 * The nodes are in the order of the search, from the root.
 * @typedef {object} Recording
 * @property {string} title
 * @property {boolean} cut
 * @property {boolean} solutionsExtend
 * @property {boolean} hidSolutions
 * @property {string[]} advice on hooks that could not be called
 * @property {RecordedNode[]} nodes
 *
 * @typedef {object} RecordedNode
 * @property {number} parent
 * @property {"inner" | "solution" | "deadEnd" | "rejected" | "counted"} kind
 * @property {Remark} choice
 * @property {Remark} [reason] of a rejected choice
 * @property {string | Picture} [drawing] of any other node
 * @property {Remark[]} [forced]
 * @property {Remark[]} [failure]
 * @property {number} [steps] of the puzzle that the choice takes, unless that is 1
 * @property {number} [choices] how many the node offers, where the model can be asked
 * @property {string} [counted] what `countBelow` answered
 * @property {boolean} [failed] whether `apply` returned false
 * @property {boolean} [open] whether the recording ends before the search leaves the node
 *
 * @typedef {{text: string, cells: number[]}} Remark
 * @typedef {{name: string, first: number, taken: string}} Tracker
 *
 * @typedef {object} Picture
 * @property {number} columns
 * @property {number} boxRows
 * @property {number} boxColumns
 * @property {boolean} checkered
 * @property {string[]} texts
 * @property {number[]} [regions]
 * @property {string} marks one letter for each cell
 * @property {Tracker[]} trackers
 * @property {Puzzle} [puzzle] if it is drawn as a pencil puzzle
 *
 * @typedef {object} Puzzle
 * @property {boolean} atCorners whether lines join corners, and not centres
 * @property {boolean} hasGrid
 * @property {string[][]} rowClues
 * @property {string[][]} columnClues
 * @property {string[]} [notes]
 * @property {string} shapes one letter for each cell
 * @property {string} [strokes] one letter for each side of a cell, in reading order
 * @property {string} [colors] for each cell, the colour of its region as a hexadecimal digit
 */

/**
 * @typedef {object} Reading
 * @property {Remark[]} forced without the figures
 * @property {Remark[]} failure
 * @property {Record<string, string | undefined>} figures
 * @property {number} depth in steps of the puzzle
 * @property {number} place among its siblings, from 1
 * @property {number} children with the rejected ones
 * @property {number} [original] the node where this subproblem was first met
 *
 * @typedef {RecordedNode & Reading} TreeNode
 */

const figurePattern = /^(cost|bound|subproblem|solutions below): (\S+)$/;

/** @param {RecordedNode[]} recorded @returns {TreeNode[]} */
function readNodes(recorded) {
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {Map<string, number>} */
  const originals = new Map();
  for (const each of recorded) {
    /** @type {TreeNode} */
    const node = { failure: [], ...each, forced: [], figures: {}, depth: 0, place: 0, children: 0 };
    for (const remark of each.forced ?? []) {
      const [, name, value] = figurePattern.exec(remark.text) ?? [];
      if (name) node.figures[name] = value;
      else node.forced.push(remark);
    }

    const { subproblem } = node.figures;
    if (subproblem && (node.failed || node.kind === "counted")) {
      node.original = originals.get(subproblem);
      node.counted ??= /^\d+$/.exec(node.figures["solutions below"] ?? "")?.[0];
    } else if (subproblem) {
      originals.set(subproblem, nodes.length);
    }

    const parent = nodes[node.parent];
    if (parent) {
      node.depth = parent.depth + (node.steps ?? 1);
      node.place = ++parent.children;
    }
    nodes.push(node);
  }
  // A node that the search has finished has shown all its choices.
  for (const node of nodes) if (!node.open) node.choices ??= node.children;
  return nodes;
}
