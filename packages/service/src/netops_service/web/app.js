"use strict";
const byId = (id) => document.getElementById(id);
const REFRESH_MS = 5000;

// `send` gives the request's options, and `then` gets the reply. What was typed stays if it is refused.
function onSubmit(id, send, then) {
  byId(id)?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target, button = event.submitter, problem = form.querySelector("output");
    button.disabled = true;
    try {
      const reply = await fetch(form.action, { method: "POST", ...send(form.elements, button.value) });
      if (reply.ok) return await then(reply);
      problem.textContent = await refusal(reply);
    } catch {
      problem.textContent = "The service does not answer. Try again.";
    } finally {
      button.disabled = false;
    }
  });
}

async function refusal(reply) {
  if (reply.status === 401) return byId("sign-in") ? "That is not the token." : "Sign in again, in another tab.";
  if (reply.status === 413) return "That is too long.";
  const { detail } = await reply.json();
  return Array.isArray(detail) ? detail.map((each) => each.msg).join(" ") : detail;
}

const json = (body) => ({ headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

onSubmit("sign-in", ({ token }) => ({ headers: { Authorization: `Bearer ${token.value.trim()}` } }), () => location.reload());

onSubmit("ask", ({ question }) => json({ question: question.value }), async (reply) => {
  location.assign(`investigations/${(await reply.json()).id}`);
});

onSubmit("verdict", ({ kind, entities, comment }, verdict) => {
  if (verdict === "right") return json({ verdict });
  const nothing = kind.value === "nothing";
  return json({
    verdict,
    kind: (!nothing && kind.value) || null,
    nothing_was_wrong: nothing,
    entities: nothing ? [] : entities.value.split(",").map((name) => name.trim()).filter(Boolean),
    comment: comment.value,
  });
}, () => location.reload());

// Enter presses a form's first button, which here says "right".
byId("verdict")?.elements.entities.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("verdict").querySelector("[value=wrong]").click();
});

function showLocalTimes() {
  const format = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  for (const time of document.querySelectorAll("time")) time.textContent = new Date(time.dateTime).toLocaleString([], format);
}
showLocalTimes();

if (byId("list")) {
  setInterval(async () => {
    if (document.hidden) return;
    const reply = await fetch(location.href).catch(() => null);
    byId("stale").hidden = Boolean(reply?.ok);
    if (!reply?.ok || byId("list").contains(document.activeElement)) return;
    byId("list").replaceWith(new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("list"));
    showLocalTimes();
  }, REFRESH_MS);
}

if (byId("progress")) {
  const list = byId("progress"), events = new EventSource(list.dataset.events);
  events.addEventListener("open", () => list.replaceChildren()); // each connection tells it all again
  events.addEventListener("error", () => {
    if (events.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), REFRESH_MS);
  });
  events.addEventListener("state", ({ data }) => {
    const { state } = JSON.parse(data);
    byId("state").textContent = state[0].toUpperCase() + state.slice(1);
    if (state === "done" || state === "failed") {
      events.close();
      location.reload();
    }
  });
  // Each connection begins with the answer that the page already shows, if it shows one.
  let shown = 0;
  events.addEventListener("open", () => (shown = Number(list.dataset.answers)));
  events.addEventListener("preliminary", () => shown-- || location.reload());
  events.addEventListener("progress", ({ data }) => {
    const record = JSON.parse(data), seconds = `${(record.latency_ms / 1000).toFixed(2)} s`;
    const text = {
      tool_call: `${record.evidence} ${record.mcp_server} ${record.tool_name}, ${record.is_error ? "failed" : seconds}`,
      iteration: `model turn ${record.iteration}, ${seconds}`,
    }[record.span_kind];
    if (text) list.append(Object.assign(document.createElement("li"), { textContent: text }));
  });
}
