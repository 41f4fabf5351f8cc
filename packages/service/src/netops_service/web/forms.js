// Asking, feedback, copying, and signing in and out.
import { Trouble, byId, call, json, memory, root, tell } from "./service.js";

const SAME_QUESTION_MS = 300000;
const typedIn = (form) => [...form.querySelectorAll("textarea, select, input:not([type=hidden])")];
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// What is typed outlives a reload, and so a new login.
for (const form of document.querySelectorAll("form[data-draft]")) {
  const draft = memory.get(form.dataset.draft);
  for (const field of draft ? typedIn(form) : []) field.value = draft[field.name] ?? field.value;
  if (draft) form.closest("details")?.setAttribute("open", "");
  form.addEventListener("input", () =>
    memory.set(form.dataset.draft, Object.fromEntries(typedIn(form).map((field) => [field.name, field.value]))),
  );
}

async function ask(form) {
  const asked = { question: form.elements.question.value, follows: form.elements.follows?.value };
  // If only the reply was lost, asking again must not start a second one.
  const sent = memory.get("sent"), text = JSON.stringify(asked);
  const key = sent?.text === text && Date.now() - sent.at < SAME_QUESTION_MS ? sent.key : newKey();
  memory.set("sent", { text, key, at: Date.now() });
  const { id } = JSON.parse(await call(form.action, json(asked, { "Idempotency-Key": key })));
  memory.set("sent", null);
  return new URL(`investigations/${id}${asked.follows ? "#turn" : ""}`, root);
}

async function signIn(form) {
  // No token holds these, and a chat or a document adds them.
  const token = form.elements.token.value.replace(/^[\s\u200b\u2018-\u201e«»]+|[\s\u200b\u2018-\u201e«»]+$/g, "");
  const odd = token.match(/[^ -~]/u);
  if (odd) throw new Trouble(`That is not the token: none holds the character ${odd[0]}. Copy it again as plain text.`);
  try {
    await call(form.action, { method: "POST", headers: { Authorization: `Bearer ${token}` } });
  } catch (trouble) {
    throw trouble.isSignedOut ? new Trouble("That is not the token.") : trouble;
  }
}

async function signOut(form) {
  await call(form.action, json({})).catch((trouble) => {
    if (!trouble.isSignedOut) throw new Trouble(`You are still signed in. ${trouble.message}`);
  });
  memory.clear();
  return form.dataset.then;
}

async function markRight(form) {
  await call(form.action, json({ verdict: "right" }));
}

async function markWrong(form) {
  const { kind, entities, comment } = form.elements, nothing = kind.value === "nothing";
  await call(form.action, json({
    verdict: "wrong",
    kind: (!nothing && kind.value) || null,
    nothing_was_wrong: nothing,
    entities: nothing ? [] : entities.value.split(",").map((name) => name.trim()).filter(Boolean),
    comment: comment.value,
  }));
}

// Each gives the page to go to, or nothing to show this one afresh.
const SENDERS = { ".ask": ask, "#sign-in": signIn, "#sign-out": signOut, "#right": markRight, "#wrong": markWrong };
// It holds until the next page has come, and for every form, since a refresh may replace one meanwhile.
let isSending = false;

document.addEventListener("submit", async (event) => {
  const form = event.target, send = Object.entries(SENDERS).find(([selector]) => form.matches(selector))?.[1];
  if (!send) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  form.setAttribute("aria-busy", "true");
  const place = form.querySelector("output") ?? form.appendChild(document.createElement("output"));
  tell(place, null);
  try {
    const next = await send(form);
    if (form.dataset.draft) memory.set(form.dataset.draft, null);
    if (next) location.assign(next);
    else location.reload();
  } catch (trouble) {
    isSending = false;
    form.removeAttribute("aria-busy");
    const isKept = form.dataset.draft && (trouble.isSignedOut || trouble.message.includes("does not answer"));
    tell(place, trouble, isKept ? "What you typed is kept." : "");
    place.scrollIntoView({ block: "nearest" });
  }
});

// Back may bring this page back as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A ticket has several lines, so there it takes Ctrl-Enter. A follow-up is sent by Enter.
for (const field of document.querySelectorAll(".ask textarea")) {
  field.addEventListener("keydown", (event) => {
    const isEnough = event.ctrlKey || event.metaKey || (field.rows === 1 && !event.shiftKey);
    if (event.key !== "Enter" || !isEnough || event.isComposing) return;
    event.preventDefault();
    field.form.requestSubmit();
  });
}

byId("filters")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const panel = byId("copied"), status = panel.querySelector("span"), field = panel.querySelector("textarea");
    panel.hidden = false;
    try {
      field.value = await call(button.dataset.copy);
      field.hidden = false;
      tell(status, { message: (await copy(field)) ? "Copied:" : "The browser would not copy it. Copy it from here:" });
      status.className = "good";
    } catch (trouble) {
      field.hidden = true;
      tell(status, trouble, "Nothing was copied.");
      status.className = "bad";
    }
    panel.scrollIntoView({ block: "nearest" });
  });
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select(); // over plain HTTP there is no navigator.clipboard
    return document.execCommand("copy");
  }
}
