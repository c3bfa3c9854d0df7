// The player's controls. The film's names are the user's, so they only ever become text.

const TURNS_PER_SECOND = 30;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const player = document.querySelector(".player");
const film = await unpack(player.dataset.film);
const arena = new Arena(player.querySelector("canvas"), film);
const control = Object.fromEntries([...player.querySelectorAll("[name]")].map(element => [element.name, element]));
const round = () => film.rounds[control.round.selectedIndex];
const lastTurn = () => round().frames.length - 1;
const clamp = (value, most) => Math.min(Math.max(value, 0), most);
let turn = 0, playing = false;

const rows = film.names.map((name, seat) => {
  const row = player.querySelector("template").content.firstElementChild.cloneNode(true);
  row.querySelector(".name").textContent = row.title = name;
  row.querySelector(".bar span").style.background = COLOURS[seat];
  return player.querySelector("ol").appendChild(row);
});
film.rounds.forEach((_, number) => control.round.add(new Option(`Round ${number + 1}`)));
Object.keys(film.rounds[0].frames[0].minds).forEach(seat => control.mind.add(new Option(film.names[seat], seat)));
player.querySelector("fieldset").hidden = !control.mind.length;

function show(wanted = turn) {
  turn = clamp(wanted, lastTurn());
  const { frames, scores } = round(), shown = Math.floor(turn), seat = control.mind.value;
  control.turn.max = lastTurn();
  control.turn.value = shown;
  control.gravity.disabled = !frames[0].minds[seat]?.gravity;
  player.querySelector("output").textContent = `Turn ${shown} / ${lastTurn()}`;
  frames[shown].tanks.map(readTank).forEach(({ energy, alive }, i) => {
    const state = alive ? energy.toFixed(1) : "dead";
    rows[i].querySelector(".energy").textContent = shown === lastTurn() ? `${scores[i]} points` : state;
    rows[i].querySelector(".bar span").style.width = `${Math.max(energy, 0)}%`;
  });
  arena.draw(frames, shown, seat, { map: control.map.checked, gravity: control.gravity.checked, aim: control.aim.checked });
}

function setPlaying(wanted) {
  playing = wanted;
  control.play.textContent = playing ? "Pause" : "Play";
  if (playing && turn === lastTurn()) show(0);
}

let then = performance.now();
function tick(now) {
  // A hidden tab gets no frames, and should not leap ahead when it is shown again.
  if (playing) show(turn + clamp(now - then, 100) / 1000 * TURNS_PER_SECOND * control.speed.value);
  if (playing && turn === lastTurn()) setPlaying(false);
  then = now;
  requestAnimationFrame(tick);
}

function seek(wanted) {
  setPlaying(false);
  show(wanted);
}

function nudge(select, step) {
  const index = clamp(select.selectedIndex + step, select.length - 1);
  if (index === select.selectedIndex) return;
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

const KEYS = {
  " ": () => setPlaying(!playing),
  arrowleft: event => seek(turn - (event.shiftKey ? 10 : 1)),
  arrowright: event => seek(turn + (event.shiftKey ? 10 : 1)),
  home: () => seek(0),
  end: () => seek(Infinity),
  "-": () => nudge(control.speed, -1),
  "+": () => nudge(control.speed, 1),
  "=": () => nudge(control.speed, 1),
  p: () => nudge(control.round, -1),
  n: () => nudge(control.round, 1),
  m: () => control.map.click(),
  g: () => control.gravity.click(),
  a: () => control.aim.click(),
};

player.addEventListener("keydown", event => {
  const action = KEYS[event.key.toLowerCase()];
  const isTheControls = event.key === " " && event.target.matches("button, select, [type=checkbox]");
  if (!action || isTheControls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
control.play.addEventListener("click", () => setPlaying(!playing));
control.turn.addEventListener("input", () => seek(control.turn.valueAsNumber));
control.round.addEventListener("change", () => show(0));
player.querySelector("fieldset").addEventListener("change", () => show());

show(0);
requestAnimationFrame(tick);
player.dataset.ready = "";
if (player.matches("main > :first-child")) player.focus({ preventScroll: true, focusVisible: false });
