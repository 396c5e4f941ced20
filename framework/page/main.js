// Reads the recording and joins the panels to the player. Start reading here.
/* global Link, Player, SearchPage, StoryPage, byId, connectControls, plural */
/* global formatNumber, setText, showControls */

/** @param {string} text */
function showNotice(text) {
  const notice = byId("notice", HTMLElement);
  notice.append(notice.hidden ? text : ` ${text}`);
  notice.hidden = false;
  document.body.classList.add("with-notice");
}

/** @param {Recording} recording */
function start(recording) {
  const { title, cut, advice, nodes, scenes } = recording;
  document.title = `${title} · Backtrack`;
  setText("title", title);
  byId("title", HTMLElement).title = title;
  if (nodes.length + scenes.length === 0) {
    showNotice("The search stopped before its first node, so there is nothing to replay.");
    for (const element of document.querySelectorAll("main, footer, button")) element.remove();
    return;
  }
  if (cut) {
    const tested = `${formatNumber(nodes.length)} nodes and rejected choices`;
    let length = nodes.length > 1 ? tested : "1 node";
    if (scenes.length > 0) length = plural(scenes.length, "step");
    showNotice(`This recording is cut after ${length}; the search went on. To record more, ` +
      "raise the cap with --tree-limit.");
  } else if (nodes.some(({ lacksPictures }) => lacksPictures)) {
    showNotice("Some nodes list their deductions without a step for each. To draw more, raise " +
      "the cap with --tree-limit.");
  }
  advice.forEach(showNotice);

  const Page = scenes.length > 0 ? StoryPage : SearchPage;
  /** @type {SearchPage | StoryPage} */
  const page = new Page(recording, (step) => player.goTo(step));
  const player = new Player(page, show);
  const link = new Link(player);

  function show() {
    page.pointing.forget();
    page.show(player.index, player.isPlaying);
    showControls(player);
    link.update();
  }

  connectControls(player, page, link);
  link.follow();
}

start(JSON.parse(byId("recording", HTMLScriptElement).text));
