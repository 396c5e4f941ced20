// Reads the recording and joins the panels to the player. Start reading here.
/* global Link, Player, RemarksPanel, Replay, StatePanel, TreePanel, byId, connectControls */
/* global formatNumber, hideUnused, narrate, setText, showControls */

/** @param {string} text */
function showNotice(text) {
  const notice = byId("notice", HTMLElement);
  notice.append(notice.hidden ? text : ` ${text}`);
  notice.hidden = false;
}

/** @param {Recording} recording */
function start(recording) {
  const { title, cut, advice, nodes } = recording;
  document.title = `${title} · Backtrack`;
  setText("title", title);
  byId("title", HTMLElement).title = title;
  if (nodes.length === 0) {
    showNotice("The search stopped before its first node, so there is nothing to replay.");
    for (const element of document.querySelectorAll("main, footer, button")) element.remove();
    return;
  }
  if (cut) {
    showNotice(`This recording is cut after ${formatNumber(nodes.length)} nodes and rejected ` +
      "choices; the search went on. To record more, raise the cap with --tree-limit.");
  }
  advice.forEach(showNotice);

  const replay = new Replay(recording);
  hideUnused(replay);
  const player = new Player(replay, show);
  const link = new Link(player);
  const state = new StatePanel(replay);
  const remarks = new RemarksPanel(replay, (remark) => state.show(state.step, remark));
  const tree = new TreePanel(replay, (node) => player.goTo(replay.arrivals[node]));

  function show() {
    const step = replay.steps[player.index];
    state.show(step);
    remarks.show(step);
    tree.show(step, !player.isPlaying);
    showControls(player);
    narrate(replay, step);
    link.update();
  }

  connectControls(player, tree, link);
  link.follow();
}

start(JSON.parse(byId("recording", HTMLScriptElement).text));
