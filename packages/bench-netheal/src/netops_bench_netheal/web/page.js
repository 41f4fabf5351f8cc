// Everything from the server goes in as text, never as markup.
import { drawMap } from "./map.js";

const $ = (id) => document.getElementById(id);
const words = (name) => name.replaceAll("_", " ");
const steps = (count) => `${count} step${count === 1 ? "" : "s"}`;
const PAUSE_MS = 900;

// The name of this tab's episode. Each new one gets another, so a copied tab never lands on another network.
let episode = sessionStorage.getItem("episode");
let state, isBusy = false, watch = null;

async function ask(path, body, name = episode) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(`api/env/${path}?episode=${name}`, options).catch(() => {
    throw new Error("The server does not answer. Is netops-eval netheal web still running?");
  });
  if (reply.ok) return reply.json();
  const { detail = `The server failed, with HTTP ${reply.status}.` } = await reply.json().catch(() => ({}));
  const message = Array.isArray(detail) ? `${words(detail[0].loc.at(-1))}: ${detail[0].msg}.` : detail;
  throw Object.assign(new Error(message), { status: reply.status });
}

async function showingErrors(work) {
  $("problem").textContent = "";
  try {
    await work();
  } catch (error) {
    $("problem").textContent = error.message;
  }
}

// The buttons are never truly disabled, since that would drop the keyboard's focus.
function showButtons() {
  $("begin").querySelector("button").ariaDisabled = isBusy;
  $("do").ariaDisabled = isBusy || watch !== null;
  $("watch").ariaDisabled = isBusy;
  $("watch").textContent = watch ? "Stop the solver" : "Watch the solver";
}

const oneAtATime = (work) => async (event) => {
  event?.preventDefault();
  if (isBusy) return;
  isBusy = true;
  showButtons();
  await showingErrors(work);
  isBusy = false;
  showButtons();
};

function wholeNumber(input, name, least, most = Infinity) {
  const text = input.value.trim();
  if (/^\d+$/.test(text) && +text >= least && +text <= most) return text;
  input.setAttribute("aria-invalid", "true");
  input.focus();
  const rule = most === Infinity ? ", such as 42, or empty for a random episode" : ` from ${least} to ${most}`;
  throw new Error(`${name} must be a whole number${rule}.`);
}

function fill(select, options) {
  const chosen = select.selectedOptions[0]?.text;
  select.replaceChildren(...options.map(([text, value]) => new Option(text, value, false, text === chosen)));
}

function showTargets() {
  const own = state.valid_action_specs.filter((spec) => spec.action_type === $("kind").value);
  fill($("target"), own.map((spec) => [Object.values(spec.parameters).join(" to ") || "the network", spec.id]));
}

function showSettings({ settings, info }) {
  $("settings").textContent = `Seed ${settings.seed}, at most ${settings.max_devices} devices, ` +
    `${steps(settings.max_episode_steps)}, ${settings.strict ? "strict" : "not strict"}.`;
  document.title = `NetHeal, seed ${settings.seed}`;
  $("oversize").hidden = info.network_size <= settings.max_devices;
  $("oversize").textContent = `This network has ${info.network_size} devices: a hierarchical one keeps to the limit only if strict.`;
  $("hint").textContent = info.user_hint ?? "";
}

function outcome({ final_outcome: end, info, settings }) {
  if (!end.final) return `Step ${info.step_count} of ${settings.max_episode_steps}`;
  const given = end.diagnosed_fault ? `The answer given was ${words(end.diagnosed_fault)} at ${end.diagnosed_location}` : "No answer was given";
  return `${end.correct ? "Right" : end.by === "timeout" ? "Out of steps" : "Wrong"}: ` +
    `it was ${words(end.ground_truth_fault)} at ${end.ground_truth_location}. ${given}. ` +
    `Score ${end.total_reward.toFixed(1)}, in ${steps(info.step_count)}.`;
}

// Only new results are added, so that a screen reader does not read them all again.
function showResults(results) {
  for (const found of results.slice($("results").children.length)) {
    const ends = found.tool === "scan_network" ? [] : [found.source, found.destination].filter(Boolean);
    const text = `${[words(found.tool), ends.join(" to ")].join(" ").trim()}: ${found.summary}`;
    $("results").prepend(Object.assign(document.createElement("li"), { textContent: text, className: found.success ? "" : "failed" }));
  }
}

function show(next) {
  state = next;
  const end = state.final_outcome, hadFocus = $("act").contains(document.activeElement);
  $("game").hidden = false;
  showSettings(state);
  drawMap($("map"), state.map);
  const kinds = new Map(state.valid_action_specs.map((spec) => [spec.action_type, spec.category]));
  fill($("kind"), [...kinds].map(([type, category]) => [(category === "diagnosis" ? "Answer: " : "") + words(type), type]));
  showTargets();
  showResults(state.recent_diagnostics_detailed);
  $("act").hidden = end.final;
  $("outcome").className = end.final ? (end.correct ? "right" : "wrong") : "";
  $("outcome").textContent = outcome(state);
  if (end.final && hadFocus) $("outcome").focus();
}

async function begin() {
  for (const input of $("begin").elements) input.removeAttribute("aria-invalid");
  const settings = {
    seed: $("seed").value.trim() ? wholeNumber($("seed"), "The seed", 0) : null,
    max_devices: +wholeNumber($("devices"), "The number of devices", 3, 50),
    max_episode_steps: +wholeNumber($("steps"), "The step limit", 1, 200),
    strict: $("strict").checked,
  };
  watch = null;
  const name = crypto.getRandomValues(new Uint32Array(4)).join("-"), first = await ask("reset", settings, name);
  sessionStorage.setItem("episode", (episode = name));
  $("results").replaceChildren();
  show(first);
}

async function step(action_id) {
  const name = episode, showIfCurrent = (next) => name === episode && show(next);
  try {
    showIfCurrent(await ask("step", { action_id, step_count: state.info.step_count }));
  } catch (error) {
    if (error.status === 409) showIfCurrent(await ask("state", null, name)); // a reply was lost, or a copied tab played
    throw error;
  }
}

async function watchOrStop() {
  if (isBusy) return;
  const own = (watch = watch ? null : Symbol());
  showButtons();
  if (!own) return;
  await showingErrors(async () => {
    for (const action_id of (await ask("solution")).actions) {
      if (watch !== own) return;
      await step(action_id);
      if (!state.final_outcome.final) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  });
  if (watch === own) watch = null;
  showButtons();
}

async function restore() {
  try {
    show(await ask("state"));
  } catch (error) {
    if (error.status) sessionStorage.removeItem("episode");
    throw error;
  }
  $("devices").value = state.settings.max_devices;
  $("steps").value = state.settings.max_episode_steps;
  $("strict").checked = state.settings.strict;
}

// A reply can come between the two clicks of a double click, or while Enter is held.
function ignoreRepeat(event) {
  const isRepeat = event.type === "click" ? event.detail > 1 && event.target.closest("button") : event.repeat && event.key === "Enter";
  if (!isRepeat) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ["click", "keydown"]) document.addEventListener(type, ignoreRepeat, true);
$("kind").onchange = showTargets;
$("begin").onsubmit = oneAtATime(begin);
$("act").onsubmit = oneAtATime(() => watch || step(+$("target").value));
$("watch").onclick = watchOrStop;
if (episode) oneAtATime(restore)();
