const form = document.getElementById("edit");
const panes = document.querySelector(".panes");
const unsaved = document.getElementById("unsaved");
const why = document.getElementById("unsaved-why");
const usualWhy = why.textContent;
const unitList = document.getElementById("unit-list");
const hinter = document.getElementById("hinter");
const army = document.getElementById("army");
const search = document.querySelector("#unit-search input");
const thumbBar = document.querySelector(".thumb-bar");
const scrolled = {};
let queue = Promise.resolve();
let waiting = 0;
let sending = "";

// One request at a time, each with the revision that the one before it returned. hx-sync cannot do this: it drops a
// queued request whose button has been swapped out, and fast taps would be lost.
function send(verb, url, values, then) {
  waiting += 1;
  panes.ariaBusy = "true";
  queue = queue.then(async () => {
    sending = values.edit ?? "";
    unsaved.hidden = true;
    why.textContent = usualWhy;
    await htmx.ajax(verb, url, { source: form, values, swap: "none" }).catch(() => (unsaved.hidden = false));
    then?.();
    waiting -= 1;
    if (waiting) return;
    panes.ariaBusy = "false";
    htmx.trigger(document.body, "edited");
  });
}

function show(pane) {
  if (pane !== panes.dataset.showing && thumbBar.checkVisibility()) {
    scrolled[panes.dataset.showing] = scrollY;
    panes.dataset.showing = pane;
    scrollTo(0, pane === "card" ? 0 : (scrolled[pane] ?? 0));
  }
  for (const tab of thumbBar.querySelectorAll("[data-pane]")) {
    tab.ariaCurrent = tab.dataset.pane === panes.dataset.showing ? "true" : null;
  }
}

// Where the focus goes when its control has been removed or disabled.
function nearLine(at) {
  const lines = army.querySelectorAll(".lines > li");
  return lines[Math.min(at, lines.length - 1)]?.querySelector("a") ?? army;
}
const nextToHistory = (button) => button?.closest(".history")?.querySelector(":enabled");

// The panels are replaced whole. This puts back what the server cannot know: open groups, focus, typing and scroll.
form.addEventListener("htmx:beforeSwap", () => {
  const groups = [...panes.querySelectorAll("details[id]")].map((group) => [group.id, group.open]);
  const focused = document.activeElement;
  const { edit } = focused.dataset;
  const typed = edit && !sending.startsWith(edit) && focused.value !== focused.defaultValue && !focused.files;
  const place = scrollY;
  const line = [...army.querySelectorAll(".lines > li")].findIndex((each) => each.contains(focused));
  const wasInArmy = army.contains(focused);
  const restore = () => {
    for (const [id, open] of groups) document.getElementById(id)?.toggleAttribute("open", open);
    const successor = document.getElementById(focused.id);
    if (successor && typed) successor.value = focused.value;
    const heir = successor && !successor.disabled ? successor : wasInArmy ? nearLine(line) : nextToHistory(successor);
    heir?.focus({ preventScroll: true });
    scrollTo(0, place);
  };
  form.addEventListener("htmx:afterRequest", restore, { once: true });
});

form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const message = [429, 503].includes(xhr.status) && (answer.querySelector("main p, .notice") ?? answer.body);
  if (message) why.textContent = message.textContent.trim() || usualWhy;
  unsaved.hidden = false;
});

// A large game's or army's warnings are worked out only for the units in view.
const inView = new Set();
const sight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target.dataset.unit);
  if (changes.some((change) => change.isIntersecting)) htmx.trigger(hinter, "sighted");
});

function watchUnits() {
  sight.disconnect();
  inView.clear();
  for (const row of document.querySelectorAll("[data-lazy] ~ .rows [data-unit]")) sight.observe(row);
  const category = document.activeElement.closest(".category");
  category?.scrollIntoView({ block: category.ariaExpanded === "true" ? "start" : "nearest" });
}

new MutationObserver(watchUnits).observe(unitList, { childList: true });
hinter.addEventListener("htmx:configRequest", ({ detail }) => {
  for (const unit of inView) detail.formData.append("seen", unit);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const edit = new URLSearchParams(event.submitter.value);
  if (event.submitter.id === "add-shown") edit.set("value", document.getElementById("force-choice")?.value ?? "");
  const closing = ["add-force", "remove-force"].includes(edit.get("action")) ? { open: "" } : {};
  send("POST", form.action, { edit: edit.toString(), ...closing });
});

panes.addEventListener("change", ({ target }) => {
  if (!target.dataset.edit || !target.isConnected) return;
  const value = target.files ? "" : encodeURIComponent(target.value);
  const picture = target.files ? { picture: target.files[0] } : {};
  send("POST", form.action, { edit: `${target.dataset.edit}&value=${value}`, ...picture });
});

// What takes the focus after a link within the page. A phone's own tabs keep it, so that no keyboard pops up.
function destination(link) {
  if (link.id === "verdict") return army.querySelector(".findings");
  if (link.matches(".findings a")) return document.querySelector(`${link.hash} a`);
  if (link.matches(".skip")) return nearLine(0);
  return link.dataset.pane === "units" && !thumbBar.checkVisibility() ? search : null;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-look], a[data-pane]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const arrive = () => {
    if (link.dataset.pane) show(link.dataset.pane);
    // As much of the line as fits, and its head in any case.
    else for (const part of document.querySelectorAll(`${link.hash}, ${link.hash} > .row`)) part.scrollIntoView({ block: "nearest" });
    destination(link)?.focus();
  };
  if (!link.matches("[data-look]")) return arrive();
  const view = { open: form.elements.open.value, ...Object.fromEntries(new URLSearchParams(link.search)) };
  send("GET", location.pathname, { ...view, csrfmiddlewaretoken: "" }, arrive);
});

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
show(panes.dataset.showing);
watchUnits();
