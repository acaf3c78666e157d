// Counts down the time that is left to timers and approvals, with no request to the server.

import { serverTime } from "./link.js";

const DAY = 86400;

function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60];
  const parts = seconds >= 3600 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

// `data-text` and `data-days` are phrases in the page's language, each with one blank.
export function countDown() {
  for (const element of document.querySelectorAll("[data-ends]")) {
    const { ends, text, days } = element.dataset;
    const left = Math.max(0, Math.round(ends - serverTime()));
    const whole = left >= DAY ? `${days.replace("{}", Math.floor(left / DAY))} ` : "";
    element.textContent = text.replace("{}", whole + clock(left));
  }
}

setInterval(countDown, 1000);
