// The builder's keys, loaded after builder.js. Tab reaches everything too, but a list of fifty units is a hundred presses long.
const STOPS = ".category, .row > a, .row > button.round, .stepper button, .toggle, summary, .pager button";
const lastVisited = {};

const stopsIn = (parent) => [...parent.querySelectorAll(STOPS)].filter((stop) => !stop.disabled && stop.checkVisibility());
const firstButton = (parent) => stopsIn(parent).find((stop) => stop.matches("button"));
const rowOf = (stop) => stop.closest(".row") ?? stop;

// In the next row, the control as far from its end as this one is, so that arrows run down the + buttons.
function along(pane, from, step) {
  const stops = stopsIn(pane);
  const inRow = (row) => stops.filter((stop) => rowOf(stop) === row);
  const rows = [...new Set(stops.map(rowOf))];
  const here = inRow(rowOf(from));
  const there = inRow(rows[rows.indexOf(rowOf(from)) + step]);
  if (pane.id === "units" && !there.length && step < 0) return search;
  const atStart = from.matches("a") || (here.length < 2 && pane.id === "army");
  return atStart ? there[0] : there.at(here.indexOf(from) - here.length) ?? there[0];
}

function across(id) {
  show(id);
  const stops = stopsIn(document.getElementById(id));
  return stops.find((stop) => stop.id && stop.id === lastVisited[id]) ?? (id === "army" ? stops[0] : firstButton(unitList));
}

// A fast typist goes down before the list has caught up, and would land on a unit from the search before.
let listed = search.value;
let eager = false;

function firstFound() {
  eager = listed !== search.value;
  return eager ? null : firstButton(unitList);
}

search.form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) listed = detail.requestConfig.formData.get("q");
  if (eager && document.activeElement === search) firstFound()?.focus();
});

function goalOf({ key, target }) {
  const pane = target.closest("#units, #army");
  if (target === search) return key === "ArrowDown" && firstFound();
  if (target.matches("input, select")) return null;
  if (key === "/") {
    show("units");
    return search;
  }
  if (!pane) return null;
  if (key === "ArrowLeft") return across("units");
  if (key === "ArrowRight") return across("army");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  return step && target.matches(STOPS) && along(pane, target, step);
}

panes.addEventListener("focusin", ({ target }) => {
  if (target.matches(STOPS)) lastVisited[target.closest(".panes > section").id] = target.id;
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey) {
    const step = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!step || event.target.matches("input")) return;
    event.preventDefault();
    document.getElementById(step).click();
  } else if (!event.altKey) {
    const goal = goalOf(event);
    if (!goal) return;
    event.preventDefault();
    goal.focus();
    goal.select?.();
  }
});
