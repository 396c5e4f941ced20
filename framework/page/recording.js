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
 * @property {StoryScene[]} scenes in their place, of hints or of the search that learns
 *
 * @typedef {object} RecordedNode
 * @property {number} parent
 * @property {"inner" | "solution" | "deadEnd" | "rejected" | "counted"} kind
 * @property {Remark} choice
 * @property {Remark} [reason] of a rejected choice
 * @property {string | Picture} [drawing] of any other node
 * @property {Remark[]} [forced]
 * @property {Remark[]} [failure]
 * @property {Picture} [before] its deductions, each of which changes the picture
 * @property {boolean} [lacksPictures] whether those were too many to draw
 * @property {string} [cost]
 * @property {string} [bound]
 * @property {number} [subproblem]
 * @property {string} [solutionsBelow]
 * @property {string} [solution] the name of a complete state
 * @property {number} [steps] of the puzzle that the choice takes, unless that is 1
 * @property {number} [choices] how many the node offers, where the model can be asked
 * @property {string} [counted] what `countBelow` answered
 * @property {boolean} [failed] whether `apply` returned false
 * @property {boolean} [open] whether the recording ends before the search leaves the node
 *
 * @typedef {{cells: number[], lines?: number[][]}} Place where a line is its two points
 *
 * @typedef {object} Words
 * @property {string} text
 * @property {string} [detail] which goes on from the text
 * @property {number[]} [flag] the place of a tracker, and a number in it
 * @property {Place} [rule]
 * @property {Place} [causes]
 * @property {Change} [change]
 *
 * @typedef {Words & Place} Remark
 *
 * @typedef {object} Tracker
 * @property {string} name
 * @property {number} first
 * @property {string} taken
 * @property {"array" | "set"} [style]
 * @property {number} [offset]
 *
 * @typedef {object} Picture
 * @property {number} columns
 * @property {number} boxRows
 * @property {number} boxColumns
 * @property {boolean} checkered
 * @property {string[]} texts
 * @property {string[][]} [candidates]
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
 * @property {Remark[]} forced
 * @property {Remark[]} failure
 * @property {number} deductions how many of its forced remarks are steps
 * @property {number} depth in steps of the puzzle
 * @property {number} place among its siblings, from 1
 * @property {number} children with the rejected ones
 * @property {number} [original] the node where this subproblem was first met
 *
 * @typedef {RecordedNode & Reading} TreeNode
 */

/** @param {RecordedNode[]} recorded @returns {TreeNode[]} */
function readNodes(recorded) {
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {Map<number, number>} */
  const originals = new Map();
  for (const each of recorded) {
    /** @type {TreeNode} */
    const node = {
      failure: [], forced: [], ...each, deductions: 0, depth: 0, place: 0, children: 0,
    };
    node.deductions = node.forced.filter(({ change }) => change).length;

    const { subproblem } = node;
    if (subproblem && (node.failed || node.kind === "counted")) {
      node.original = originals.get(subproblem);
      // A table may count with any kind of number, and only a whole one can be added up here.
      if (/^\d+$/.test(node.solutionsBelow ?? "")) node.counted ??= node.solutionsBelow;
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
