// Reads the recording and joins the panels to the player. Start reading here.
/* global Link, Player, Replay, StatePanel, TreePanel, byId, connectControls, formatNumber */
/* global hideUnused, narrate, setText, showControls */

/** @param {string} text */
function showNotice(text) {
  setText("notice", text);
  byId("notice", HTMLElement).hidden = false;
}

/** @param {Recording} recording */
function start(recording) {
  const { title, cut, nodes } = recording;
  document.title = `${title} · Backtrack`;
  setText("title", title);
  if (nodes.length === 0) {
    showNotice("The search stopped before its first node, so there is nothing to replay.");
    for (const element of document.querySelectorAll("main, footer, button")) element.remove();
    return;
  }
  if (cut) {
    showNotice(`This recording is cut after ${formatNumber(nodes.length)} nodes and rejected ` +
      "choices; the search went on. To record more, raise the cap with --tree-limit.");
  }
  hideUnused(nodes);

  const replay = new Replay(recording);
  const player = new Player(replay, show);
  const link = new Link(player);
  const state = new StatePanel(replay);
  const tree = new TreePanel(replay, (node) => player.goTo(replay.arrivals[node]));

  function show() {
    const step = replay.steps[player.index];
    narrate(replay, step);
    state.show(step);
    tree.show(step, !player.isPlaying);
    showControls(player);
    link.update();
  }

  connectControls(player, tree, link);
  link.follow();
}

start(JSON.parse(byId("recording", HTMLScriptElement).text));
