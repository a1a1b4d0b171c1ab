// Draws whatever the stand-in holds. Nothing here knows the game.
const $ = (selector) => document.querySelector(selector);
let person = 0;
let watching = new AbortController();
let toastTimer;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function toast(text) {
  Object.assign($("#toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 2000 + 40 * text.length);
}

async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ person, ...body }),
  });
  return response.ok ? response.json() : { toast: "That message is no longer there." };
}

function drawText({ text, entities }) {
  const block = element("div", "text");
  const edges = entities.flatMap((entity) => [entity.offset, entity.offset + entity.length]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  cuts.slice(1).forEach((end, index) => {
    const start = cuts[index];
    const over = entities.filter((e) => e.offset <= start && end <= e.offset + e.length);
    block.append(element("span", over.map((e) => e.type).join(" "), text.slice(start, end)));
  });
  return block;
}

function drawButton(chat, message, button) {
  const drawn = element("button", button.style ?? "", button.text);
  drawn.dir = "auto";
  drawn.onclick = async () => {
    drawn.disabled = true;
    const answer = await post("/tap", { chat, message: message.id, button });
    drawn.disabled = false;
    if (answer.toast) toast(answer.toast);
    if (answer.opened) $("main").dataset.showing = "private";
  };
  return drawn;
}

function drawMessage(chat, message) {
  const drawn = element("div", "message");
  drawn.classList.toggle("mine", message.mine);
  drawn.classList.toggle("ephemeral", message.ephemeral);
  const bubble = element("div", "bubble");
  bubble.append(element("div", "sender", message.sender + (message.ephemeral ? " · only you see this" : "")));
  if (message.photo) bubble.append(Object.assign(new Image(), { src: message.photo, alt: "" }));
  bubble.append(drawText(message));
  drawn.append(bubble);
  for (const buttons of message.keyboard) {
    const row = element("div", "row");
    row.append(...buttons.map((button) => drawButton(chat, message, button)));
    drawn.append(row);
  }
  return drawn;
}

function drawChat(chat, messages) {
  const list = $(`#${chat} .messages`);
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  const old = new Map([...list.children].map((node) => [node.source, node]));
  const nodes = messages.map((message) => {
    const source = JSON.stringify(message);
    return old.get(source) ?? Object.assign(drawMessage(chat, message), { source });
  });
  // Unchanged messages stay in place, so that a click in progress is not lost.
  for (const node of old.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  if (following) {
    const follow = () => (list.scrollTop = list.scrollHeight);
    follow();
    for (const image of list.querySelectorAll("img")) image.onload = follow;
  }
}

function drawPeople(people) {
  const source = JSON.stringify([person, people]);
  if ($("#person").source === source) return;
  $("#person").source = source;
  $("#person").replaceChildren(...people.map(({ name }, n) => new Option(name, n, false, n === person)));
  $("#name").value = people[person].name;
  $("#language").value = people[person].language;
}

async function watch({ signal }) {
  let seen = "";
  try {
    for (;;) {
      const state = await (await fetch(`/state?person=${person}&seen=${seen}`, { signal })).json();
      seen = state.version;
      drawPeople(state.people);
      drawChat("group", state.group);
      drawChat("private", state.private);
    }
  } catch {
    if (!signal.aborted) toast("The demo has stopped. Start it again and reload.");
  }
}

$("#person").onchange = (event) => {
  person = Number(event.target.value);
  watching.abort();
  watch((watching = new AbortController()));
};
$("#name").onchange = $("#language").onchange = () =>
  post("/profile", { name: $("#name").value, language: $("#language").value });
for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => ($("main").dataset.showing = button.dataset.show);
}
for (const form of document.querySelectorAll("form")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const input = form.querySelector("input");
    if (input.value.trim()) post("/say", { chat: form.parentElement.id, text: input.value.trim() });
    input.value = "";
  };
}
watch(watching);
