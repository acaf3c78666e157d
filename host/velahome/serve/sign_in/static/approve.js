// Shows one held call to the user, and sends their decision. A typed token is never stored.

const SETTLING_MS = 800; // a click that was meant for something else must not approve

const identify = document.getElementById("identify");
const shown = document.getElementById("request");
const problem = document.getElementById("problem");
const language = document.documentElement.dataset.language;
const heldId = location.pathname.split("/").pop();
let token = sessionStorage.getItem("token") ?? localStorage.getItem("login");

// Puts the server's piece of HTML on the page, or asks for a token if this one is refused.
async function request(path, options = {}) {
  const headers = { authorization: `Bearer ${token}` };
  problem.replaceChildren();
  try {
    const response = await fetch(`/api/${path}?lang=${language}`, { ...options, headers });
    const isRefused = [401, 429].includes(response.status);
    identify.hidden = !isRefused;
    shown.innerHTML = isRefused ? "" : await response.text();
    shown.inert = true;
    setTimeout(() => (shown.inert = false), SETTLING_MS);
    if (isRefused) problem.textContent = identify.dataset.refused;
  } catch {
    problem.textContent = problem.dataset.offline;
  }
}

identify.addEventListener("submit", (event) => {
  event.preventDefault();
  token = identify.elements.secret.value.trim();
  request(`approval/${heldId}`);
});

shown.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (shown.ariaBusy) return;
  shown.ariaBusy = "true";
  const decision = { seal: event.target.elements.seal.value, verb: event.submitter.value };
  await request("decide", { method: "POST", body: JSON.stringify(decision) });
  shown.ariaBusy = null;
});

document.getElementById("unencrypted").hidden = isSecureContext;
if (token) request(`approval/${heldId}`);
else identify.hidden = false;
