// Keeping the page true: ages, the lists, a run's progress, and a notice when it no longer can.
import { byId, call, memory, root, tell } from "./service.js";

const REFRESH_MS = 5000;

function age(since) {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

// Every time is in UTC, as the evidence and the claims are. The reader's own is in its tooltip.
function showTimes() {
  for (const each of document.querySelectorAll(".age")) each.textContent = ` (${age(each.dataset.since)})`;
  for (const time of document.querySelectorAll("time:not([title])")) {
    time.title = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "long" });
  }
}

// It runs `work` now and then, and shows its trouble. It gives a function that runs it at once.
function keepTrying(work, consequence, onTrouble = () => {}) {
  let isAtWork = false;
  async function attempt() {
    if (isAtWork) return;
    isAtWork = true;
    try {
      await work();
      tell(byId("trouble"), null);
    } catch (trouble) {
      tell(byId("trouble"), trouble, consequence);
      onTrouble();
    }
    isAtWork = false;
  }
  setInterval(() => document.hidden || attempt(), REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || attempt());
  return attempt;
}

function keepTheListsFresh() {
  const served = new Map();
  keepTrying(async () => {
    const page = new DOMParser().parseFromString(await call(location.href), "text/html");
    document.title = page.title;
    // The time of reading always differs, and is no reason to replace what someone is reading.
    const readAt = page.getElementById("read-at"), time = readAt?.textContent;
    readAt?.replaceChildren();
    for (const fresh of page.querySelectorAll("[data-live]")) {
      if (served.get(fresh.id) === fresh.innerHTML) continue;
      served.set(fresh.id, fresh.innerHTML);
      replace(byId(fresh.id), fresh);
    }
    byId("read-at")?.replaceChildren(time);
    showTimes();
  }, "What you see may be out of date.");
}

// The focus stays where it is, and what was unfolded stays so.
function replace(old, fresh) {
  const hadFocus = old.contains(document.activeElement), focused = document.activeElement.id;
  const unfolded = [...old.querySelectorAll("details[open]")].map((each) => each.id);
  old.replaceWith(fresh);
  for (const id of unfolded) byId(id)?.setAttribute("open", "");
  if (hadFocus) ((focused && byId(focused)) || Object.assign(fresh, { tabIndex: -1 })).focus({ preventScroll: true });
}

function followTheRun(list) {
  let events;
  const check = keepTrying(async () => {
    await call(new URL("v1/investigations?limit=1", root));
    if (events.readyState === EventSource.CLOSED) listen();
  }, "This page goes on by itself when it can.", () => {
    events.close();
    byId("state").textContent = "Its state is not known";
  });

  function listen() {
    events = new EventSource(list.dataset.events);
    let shown = 0;
    // One that is refused for good waits for the next check, or the two would chase each other.
    events.addEventListener("error", () => events.readyState === EventSource.CLOSED || check());
    // Each connection tells it all again, beginning with the answer that the page already shows, if it shows one.
    events.addEventListener("open", () => {
      list.replaceChildren();
      shown = Number(list.dataset.answers);
    });
    events.addEventListener("preliminary", () => shown-- || location.reload());
    events.addEventListener("state", ({ data }) => {
      const { state } = JSON.parse(data);
      byId("state").textContent = state[0].toUpperCase() + state.slice(1);
      if (state !== "done" && state !== "failed") return;
      events.close();
      location.reload();
    });
    events.addEventListener("progress", ({ data }) => {
      const record = JSON.parse(data), seconds = `${(record.latency_ms / 1000).toFixed(2)} s`;
      const text = {
        tool_call: `${record.evidence} ${record.mcp_server} ${record.tool_name}, ${record.is_error ? "failed" : seconds}`,
        iteration: `model turn ${record.iteration}, ${seconds}`,
      }[record.span_kind];
      if (text) list.append(Object.assign(document.createElement("li"), { textContent: text }));
    });
  }
  listen();
}

showTimes();
setInterval(showTimes, 30000);
if (byId("list")) {
  memory.set("list", location.search);
  keepTheListsFresh();
}
if (byId("back")) byId("back").search = memory.get("list") ?? "";
if (byId("progress")) followTheRun(byId("progress"));
