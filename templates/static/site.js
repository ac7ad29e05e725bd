document.documentElement.classList.add("scripted");

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard is closed to pages served over plain HTTP; the text is then left selected.
  await navigator.clipboard?.writeText(source.value);
  button.textContent = navigator.clipboard ? "Copied" : "Selected";
});

for (const button of document.querySelectorAll("[data-back]")) button.hidden = history.length < 2;
document.addEventListener("click", (event) => event.target.closest("[data-back]") && history.back());
document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.narrows) return;
  for (const item of document.getElementById(target.dataset.narrows).children) {
    item.hidden = !item.textContent.toLowerCase().includes(target.value.toLowerCase());
  }
});

htmx.onLoad((loaded) => loaded.querySelector("a[data-fetch]")?.click());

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
