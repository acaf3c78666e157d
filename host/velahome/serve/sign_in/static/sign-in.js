// Exchanges the token, or the code of a QR link, for a login that this browser keeps.

const form = document.getElementById("sign-in");
const problem = document.getElementById("problem");
const language = document.documentElement.dataset.language;

// The code is sent only when the button is pressed, so a scanner's preview does not use it up.
function takeCode() {
  const given = location.hash.match(/^#code=(\w+)/);
  if (given) {
    sessionStorage.setItem("code", given[1]);
    history.replaceState(null, "", location.pathname + location.search);
  }
  const hasCode = sessionStorage.getItem("code") !== null;
  document.getElementById("has-code").hidden = !hasCode;
  document.getElementById("token-field").hidden = hasCode;
  form.elements.secret.disabled = hasCode;
}

async function signIn() {
  const secret = sessionStorage.getItem("code") ?? form.elements.secret.value;
  const body = JSON.stringify({ secret, name: form.elements.device.value });
  const response = await fetch(`/sign-in?lang=${language}`, { method: "POST", body });
  const answer = await response.json();
  if (response.status !== 429) sessionStorage.removeItem("code");
  if (answer.ok) {
    localStorage.setItem("login", answer.token);
    sessionStorage.removeItem("token");
    location.replace(`/?lang=${language}`);
  } else {
    problem.textContent = answer.error;
    takeCode();
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await signIn().catch(() => (problem.textContent = problem.dataset.offline));
  form.ariaBusy = null;
});
addEventListener("hashchange", takeCode);

document.getElementById("unencrypted").hidden = isSecureContext;
takeCode();
