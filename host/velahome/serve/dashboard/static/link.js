// The link to the server: requests with the token, and the stream of events that it pushes.

const SILENCE_MS = 6000; // three heartbeats
const RETRY_MS = 1500;

let seen = 0; // the server's time in its last event
let seenAt = 0; // when that event came, by this page's clock
let stream = null;

export const lastSeen = () => seen;
export const serverTime = () => seen + (performance.now() - seenAt) / 1000;

function showLink(state) {
  document.body.dataset.link = state;
  document.getElementById("view").inert = state !== "live";
}

// Null when the token is missing or refused, which the page then shows.
async function call(name, query, options) {
  const token = sessionStorage.getItem("token") ?? localStorage.getItem("login");
  if (!token) {
    showLink("no_token");
    return null;
  }
  const search = new URLSearchParams(query);
  search.set("lang", document.documentElement.dataset.language);
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`/api/${name}?${search}`, { ...options, headers });
  if (![401, 429].includes(response.status)) return response;
  if (sessionStorage.getItem("token") && localStorage.getItem("login")) {
    sessionStorage.removeItem("token"); // the link's token is wrong, but the login may be good
    return call(name, query, options);
  }
  showLink("wrong_token");
  return null;
}

// The page shows the server as gone until it has a new stream and a new view.
export function reconnect() {
  stream?.abort();
}

// Null also when the server is gone.
export async function get(name, query, options) {
  try {
    const response = await call(name, query, options);
    return response && { ok: response.ok, html: await response.text() };
  } catch {
    reconnect();
    return null;
  }
}

// The server declines an action that reaches it long after the time `seenThen`.
export function post(name, members, seenThen = seen) {
  return get(name, { seen: seenThen }, { method: "POST", body: JSON.stringify(members) });
}

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}

// Calls `onChange` whenever the view has changed. A hidden tab holds no connection.
export async function listen(onChange) {
  stream?.abort();
  const own = (stream = new AbortController());
  if (document.hidden) return;
  const watch = () => setTimeout(() => own.abort(), SILENCE_MS);
  let watchdog = watch();
  try {
    const response = await call("events", {}, { signal: own.signal });
    if (!response) return;
    for await (const event of eventsOf(response)) {
      clearTimeout(watchdog);
      watchdog = watch();
      [seen, seenAt] = [event.time, performance.now()];
      const loading = event.changed && onChange();
      if (document.body.dataset.link !== "live") await loading;
      if (!own.signal.aborted) showLink("live");
    }
  } catch {
    // The stream broke, or the server fell silent. Both are shown below.
  } finally {
    clearTimeout(watchdog);
  }
  if (stream !== own) return;
  showLink("stopped");
  setTimeout(() => stream === own && listen(onChange), RETRY_MS);
}
