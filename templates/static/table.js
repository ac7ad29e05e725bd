// The play view. It is also put inside the downloaded file, so it stands alone.
const STORE = `armybuilder-game-${document.body.dataset.game}`;
const UNDO_STEPS = 100;
const pieces = [...document.querySelectorAll("[data-piece]")];
const byId = (id) => document.getElementById(id);
const newGame = () => ({ round: 1, pieces: {} });
const healthOf = (piece) => Number(piece.dataset.health ?? Infinity);

// The game as it has been, oldest first.
let past = [newGame()];

function stateOf(game, piece) {
  const state = { wounds: 0, acted: false, out: false, ...game.pieces[piece.dataset.piece] };
  return { ...state, wounds: Math.min(state.wounds, healthOf(piece)) };
}

function draw() {
  const game = past.at(-1);
  let standing = 0;
  let waiting = 0;
  for (const piece of pieces) {
    const { wounds, acted, out } = stateOf(game, piece);
    const health = healthOf(piece);
    const gone = out || wounds === health;
    const button = (does) => piece.querySelector(`[data-does=${does}]`);
    piece.classList.toggle("gone", gone);
    piece.classList.toggle("hurt", wounds > 0);
    piece.querySelector(".health b").textContent = piece.dataset.health ? health - wounds : wounds;
    piece.querySelector(".state").textContent = gone ? "Out" : acted ? "Has acted" : "Ready";
    button("act").setAttribute("aria-pressed", acted);
    button("out")?.setAttribute("aria-pressed", out);
    button("heal").setAttribute("aria-disabled", wounds === 0);
    button("wound").setAttribute("aria-disabled", wounds === health);
    standing += !gone;
    waiting += !gone && !acted;
  }
  byId("round").textContent = game.round;
  byId("waiting").textContent = `${waiting} of ${standing} still to act`;
  byId("undo").disabled = past.length < 2;
}

// A browser may refuse storage altogether, as some do for files and in private windows.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    byId("forgetful").hidden = false;
  }
  draw();
}

const load = () => withStorage((storage) => (past = JSON.parse(storage.getItem(STORE)) ?? past));
const save = () => withStorage((storage) => storage.setItem(STORE, JSON.stringify(past)));

function play(change) {
  const game = structuredClone(past.at(-1));
  past = [...past.slice(-UNDO_STEPS), change(game) ?? game];
  save();
}

const MOVES = {
  act: ({ acted }) => ({ acted: !acted }),
  out: ({ out }) => ({ out: !out }),
  wound: ({ wounds }) => ({ wounds: wounds + 1 }),
  heal: ({ wounds }) => ({ wounds: wounds - 1 }),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-does]:not([aria-disabled=true])");
  if (!button) return;
  const piece = button.closest("[data-piece]");
  play((game) => {
    const state = stateOf(game, piece);
    game.pieces[piece.dataset.piece] = { ...state, ...MOVES[button.dataset.does](state) };
  });
});

byId("next-round").addEventListener("click", () =>
  play((game) => {
    game.round += 1;
    for (const state of Object.values(game.pieces)) state.acted = false;
  }),
);
byId("new-game").addEventListener("click", () => play(newGame));
byId("undo").addEventListener("click", () => {
  past.pop();
  save();
});

byId("find")?.addEventListener("input", ({ target }) => {
  const squads = [...document.querySelectorAll(".squad")];
  for (const squad of squads) squad.hidden = !squad.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  byId("unfound").hidden = squads.some((squad) => !squad.hidden);
});

for (const link of document.querySelectorAll("[data-repeats]")) {
  link.replaceWith(document.querySelector(link.hash).firstElementChild.cloneNode(true));
}
if (matchMedia("(min-width: 900px)").matches) {
  for (const cards of document.querySelectorAll(".squad details")) cards.open = true;
}
addEventListener("storage", load);
load();
