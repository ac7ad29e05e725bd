// Undo can take an army back to another release, whose units the builder's other panels have not got.
const pinned = () => document.querySelector("[data-release]")?.dataset.release;
const openedWith = pinned();
document.body.addEventListener("edited", () => pinned() !== openedWith && location.reload());

// On a phone, a row of tabs can be wider than the screen.
const tab = document.querySelector(".tabs [aria-current]");
tab?.parentElement.scrollTo(tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2, 0);

// A rate limit's message takes the place of what was asked for.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr.status === 429) event.detail.shouldSwap = true;
});
