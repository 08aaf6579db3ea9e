// Sends the form without leaving the page. The token is remembered here, since the page that a
// bookmarklet runs in could read one that stood in it.

const form = document.querySelector("form");
form.token.value = localStorage.token ?? "";
form.querySelector(form.token.value && form.url.value ? "button" : "input:invalid").focus();

function show(lines) {
  const items = lines.map((textContent) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  document.getElementById("outcome").replaceChildren(...items);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  show(["Fetching…"]);
  try {
    const body = new URLSearchParams(new FormData(form));
    const answer = await (await fetch(form.action, { method: "POST", body })).json();
    if (answer.error) return show([answer.error]);
    localStorage.token = form.token.value;
    show([
      ...answer.kept.map(({ url, vocabularies }) => `Kept ${url} (${vocabularies.join(", ")}).`),
      ...answer.discarded.map(({ url, reason }) => `Discarded ${url}: ${reason}`),
    ]);
  } catch {
    show(["The service did not answer."]);
  }
});
