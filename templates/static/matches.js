const zone = document.querySelector("[data-local-zone] [name=zone]");
const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && !zone.value && [...zone.list.options].some(({ value }) => value === local)) zone.value = local;

document.addEventListener("click", ({ target }) => {
  const list = document.getElementById(target.closest("[data-another]")?.dataset.another);
  if (!list) return;
  const row = list.appendChild(list.lastElementChild.cloneNode(true));
  for (const control of row.children) {
    control.ariaLabel = control.ariaLabel.replace(/\d+/, list.children.length);
    if (control.matches("input")) control.value = "";
  }
  row.firstElementChild.focus();
});
