// Starts the page, and hands each form to its script. Every word and tag comes from the server.

import { send } from "./chat.js";
import { press } from "./controls.js";
import "./editor.js";
import { listen } from "./link.js";
import { act, refresh, view } from "./view.js";

async function submit(form, button) {
  const { action } = form.dataset;
  if (action === "control") return press(form, button);
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  if (action === "say") await send(form, button);
  else await act(action, Object.fromEntries(new FormData(form, button)));
  form.ariaBusy = null;
}

function takeToken() {
  const given = location.hash.match(/^#token=(.+)/);
  if (given) {
    sessionStorage.setItem("token", unescape(given[1]));
    history.replaceState(null, "", location.pathname + location.search);
  }
  listen(refresh);
}

view.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) submit(event.target, event.submitter); // not Enter on a slider
});
view.addEventListener("click", (event) => {
  // The second click of a double click would meet the next item, or undo a second change.
  const once = event.target.closest("[data-action=decide], [data-action=undo]");
  if (once && event.detail > 1) event.preventDefault();
});
addEventListener("hashchange", takeToken);
document.addEventListener("visibilitychange", () => listen(refresh));
takeToken();
