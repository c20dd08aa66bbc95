
// Keep the newest message in view, as Discord does.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  // After a tap the page scrolls back to the button that was pressed, so this outlasts it.
  const HOLD_MILLISECONDS = 700;
  let newest = null;
  let holdUntil = 0;

  function hold() {
    timeline.scrollTop = timeline.scrollHeight;
    if (performance.now() < holdUntil) requestAnimationFrame(hold);
  }

  // A message's height changes when it is edited, and as its pictures load.
  const heights = new ResizeObserver(() => {
    holdUntil = performance.now() + HOLD_MILLISECONDS;
    hold();
  });
  new MutationObserver(() => {
    if (messages.lastElementChild && messages.lastElementChild !== newest) {
      newest = messages.lastElementChild;
      heights.disconnect();
      heights.observe(newest);
    }
  }).observe(messages, { childList: true });
}
