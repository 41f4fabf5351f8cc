// Talking to the service, and saying what went wrong when that fails.
export const root = new URL(".", import.meta.url);
export const byId = (id) => document.getElementById(id);
const PATIENCE_MS = 15000;

export class Trouble extends Error {
  constructor(message, isSignedOut = false) {
    super(message);
    this.isSignedOut = isSignedOut;
  }
}

// Gives the reply's text, or throws a Trouble.
export async function call(url, options = {}) {
  let reply, text;
  try {
    // An authenticating proxy redirects to its login, which a script cannot follow.
    reply = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    text = await reply.text();
  } catch {
    throw new Trouble("The service does not answer.");
  }
  if (reply.ok) return text;
  if (reply.type === "opaqueredirect" || reply.status === 401 || reply.status === 403) throw new Trouble("You are signed out.", true);
  if (reply.status === 413) throw new Trouble("That is too long.");
  throw new Trouble(reasonIn(text) || `The service does not answer: the proxy before it says ${reply.status}.`);
}

function reasonIn(text) {
  try {
    const { detail } = JSON.parse(text);
    const field = ({ loc }) => (loc[1] && loc[1] !== "question" ? `${loc[1]}: ` : "");
    return Array.isArray(detail) ? detail.map((each) => field(each) + each.msg).join(" ") : detail;
  } catch {
    return new DOMParser().parseFromString(text, "text/html").querySelector("#main .bad")?.textContent;
  }
}

export const json = (body, headers = {}) => ({
  method: "POST",
  headers: { "Content-Type": "application/json", ...headers },
  body: JSON.stringify(body),
});

// With no trouble, it empties the place.
export function tell(place, trouble, consequence = "") {
  const text = trouble ? `${trouble.message} ${consequence}`.trim() : "";
  if (place.dataset.told === text) return; // or a screen reader would say it again
  place.dataset.told = text;
  place.replaceChildren(...(text ? [text] : []));
  if (!trouble?.isSignedOut) return;
  const link = Object.assign(document.createElement("a"), { href: location.href, textContent: "Sign in again." });
  link.addEventListener("click", (event) => {
    event.preventDefault(); // a link to this very page would only scroll
    location.reload();
  });
  place.append(" ", link);
}

// What this tab remembers. A browser may refuse storage, and the page then works without it.
export const memory = {
  get(key) {
    try {
      return JSON.parse(sessionStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
  clear() {
    try {
      sessionStorage.clear();
    } catch {}
  },
};
