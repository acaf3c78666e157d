// Lists the logins, revokes them, and shows the QR code for a new one.

const list = document.getElementById("logins");
const problem = document.getElementById("problem");
const language = document.documentElement.dataset.language;

// The server's piece of HTML, or null after a failure, which the page then shows.
async function request(method, path) {
  const token = sessionStorage.getItem("token") ?? localStorage.getItem("login");
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  problem.replaceChildren();
  try {
    const response = await fetch(`/api/logins${path}?lang=${language}`, { method, headers });
    if (response.ok) return await response.text();
    if ([401, 429].includes(response.status)) location.replace(`/sign-in?lang=${language}`);
    else problem.innerHTML = await response.text();
  } catch {
    problem.textContent = problem.dataset.offline;
  }
  return null;
}

async function showList() {
  list.innerHTML = (await request("GET", "")) ?? "";
}

list.addEventListener("click", async ({ target, detail }) => {
  const id = target.dataset.revoke;
  // By the second click of a double click, the next login may have moved under the pointer.
  if (id && detail < 2 && (await request("DELETE", `/${id}`)) !== null) showList();
});
document.getElementById("new-code").addEventListener("click", async () => {
  document.getElementById("code").innerHTML = (await request("POST", "/code")) ?? "";
});

showList();
