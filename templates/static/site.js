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
