const on = (type, selector, act) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  });
const announce = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

// Unsaved work is not left by accident.
on("input", "[data-guarded]", (form) => (form.dataset.guarded = "changed"));
on("submit", "[data-guarded]:not([hx-post])", (form) => (form.dataset.guarded = ""));
on("click", "[data-leaves]", (link) => (link.closest("form").dataset.guarded = ""));
on("htmx:beforeOnLoad", "[data-guarded]", (form, { detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) form.dataset.guarded = "";
});
addEventListener("beforeunload", (event) => document.querySelector("[data-guarded=changed]") && event.preventDefault());

// An answer that is not the form, such as the sign-in page, must not take the place of what was typed.
on("htmx:beforeSwap", "#bench", (bench, { detail }) => {
  const usable = !detail.isError && detail.xhr.responseURL.startsWith(document.getElementById("form").action);
  const whole = detail.target !== bench || detail.serverResponse.includes('id="bench"');
  detail.shouldSwap = usable && whole;
  if (detail.target === bench) showFailure(!detail.shouldSwap);
});
on("htmx:sendError", "#form", () => showFailure(true));
function showFailure(failed) {
  const notice = document.getElementById("offline");
  notice.hidden = !failed;
  if (failed) notice.scrollIntoView({ block: "nearest" });
}

on("htmx:afterSettle", "#bench", (bench, event) => {
  if (event.target !== bench || document.activeElement.matches("input, select, textarea")) return;
  const opened = bench.dataset.focus && document.getElementById(bench.dataset.focus);
  const fault = bench.querySelector(".consequences") ?? bench.querySelector(".errorlist");
  const typed = "input:not([type=hidden], [type=checkbox], [type=radio]), select, textarea";
  const first = opened && (opened.matches(typed) ? opened : opened.querySelector(typed));
  (fault ?? (document.activeElement === document.body ? first : null))?.focus?.();
});

function addWord(input) {
  if (!input.value.trim()) return;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true });
  Object.assign(box, { name: `*${input.name.slice(1)}`, value: input.value.trim() });
  const word = Object.assign(document.createElement("label"), { className: "word" });
  word.append(box, box.value);
  input.before(word);
  input.value = "";
  announce(box);
}
on("keydown", "[data-adds]", (input, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  addWord(input);
});
on("input", "[data-adds]", (input, event) => event.inputType === "insertReplacementText" && addWord(input));

on("input", "[data-paints]", (picker) => (picker.nextElementSibling.value = picker.value));
on("change", ".icons label", (label) => {
  const picked = label.closest(".icons").querySelector("[data-picked]");
  picked.replaceChildren(...[...label.querySelectorAll("svg")].map((svg) => svg.cloneNode(true)), label.textContent);
});

on("input", ".is-focus", (holder) => {
  const [across, down] = holder.querySelectorAll("input");
  holder.querySelector(".focal").style.cssText = `--x:${across.value}%;--y:${down.value}%`;
});
on("click", ".focal", (picture, event) => {
  const [across, down] = picture.parentElement.querySelectorAll("input");
  const box = picture.getBoundingClientRect();
  across.value = (100 * (event.clientX - box.left)) / box.width;
  down.value = (100 * (event.clientY - box.top)) / box.height;
  announce(across);
});

function cellFrom(input, down, across) {
  const cell = input.closest("td");
  const row = input.closest("tbody").rows[cell.parentElement.sectionRowIndex + down];
  return row?.cells[cell.cellIndex + across]?.querySelector("input:not([type=hidden])");
}
on("input", ".cells input", (input) => input.classList.add("edited"));
on("keydown", ".cells input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  cellFrom(input, event.shiftKey ? -1 : 1, 0)?.select();
});
on("paste", ".cells input", (input, event) => {
  const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
  if (!/[\t\n]/.test(text)) return;
  event.preventDefault();
  const cells = text
    .split(/\r?\n/)
    .flatMap((line, down) => line.split("\t").map((value, across) => [cellFrom(input, down, across), value]));
  if (cells.some(([cell]) => !cell)) return alert("That block does not fit here. For a whole sheet, use Import.");
  for (const [cell, value] of cells) {
    if (cell.type === "checkbox") cell.checked = /^(y|yes|true|x|1)$/i.test(value.trim());
    else cell.value = value;
    announce(cell);
  }
});
