// Draws whatever the stand-in holds. Nothing here knows the game.
import { closeApp, openApp, theme } from "./mini-app.js";

const $ = (selector) => document.querySelector(selector);
const STOPPED = "The demo has stopped. Start it again and reload.";
const BOTTOM_SLACK_PIXELS = 4;
// Session storage outlives a reload, yet lets each browser tab be a different person.
let person = Number(sessionStorage.getItem("person"));
let events;
let peopleDrawn;
let toastTimer;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function toast(text) {
  Object.assign($("#toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    $("#toast").hidden = true;
  }, 2000 + 40 * text.length);
}

async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ person, ...body }),
    });
    return response.ok ? await response.json() : { toast: "The demo did not understand that." };
  } catch {
    toast(STOPPED);
    return {};
  }
}

function show(chat) {
  document.body.dataset.showing = chat;
  sessionStorage.setItem("showing", chat);
}

async function tap(chat, message, button) {
  const tapper = person;
  const answer = await post("/tap", { chat, message: message.id, button, theme: theme() });
  if (answer.toast) toast(answer.toast);
  if (answer.shows) show(answer.shows);
  if (answer.app && tapper === person) openApp(answer.app, APP_ASKS);
}

const APP_ASKS = {
  web_app_open_tg_link({ path_full }) {
    closeApp();
    tap("private", {}, { url: `https://t.me${path_full}` });
  },
  web_app_send_prepared_message({ id }) {
    closeApp();
    post("/share", { id });
    show("group");
  },
  web_app_request_write_access: () => post("/allow", {}),
  web_app_add_to_home_screen: () => toast("On a phone, this adds the app to the home screen."),
};

// Telegram's apps make links of addresses and commands by themselves.
function foundIn(text) {
  return [...text.matchAll(/https:\/\/t\.me\/\S+|(?<![\w/])\/[a-z]+(@\w+)?/g)].map(({ 0: found, index }) => ({
    type: "text_link",
    offset: index,
    length: found.length,
    url: found,
  }));
}

function drawText(chat, message) {
  const { text } = message;
  const entities = [...message.entities, ...foundIn(text)];
  const block = element("div", "text");
  const edges = entities.flatMap((entity) => [entity.offset, entity.offset + entity.length]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  cuts.slice(1).forEach((end, index) => {
    const start = cuts[index];
    const over = entities.filter((e) => e.offset <= start && end <= e.offset + e.length);
    const span = element("span", over.map((e) => e.type).join(" "), text.slice(start, end));
    const url = over.find((e) => e.url)?.url ?? "";
    if (url.startsWith("/")) span.onclick = () => post("/say", { chat, text: url });
    if (url.startsWith("https:")) span.onclick = () => tap(chat, message, { url });
    block.append(span);
  });
  return block;
}

function drawButton(chat, message, button) {
  const drawn = element("button", button.style ?? "", button.text);
  drawn.dir = "auto";
  drawn.onclick = async () => {
    drawn.disabled = true;
    await tap(chat, message, button);
    drawn.disabled = false;
  };
  return drawn;
}

// An edited message keeps its node and its image, so that the chat does not jump meanwhile.
function drawMessage(node, chat, message) {
  node.classList.toggle("mine", message.mine);
  node.classList.toggle("ephemeral", message.ephemeral);
  const bubble = element("div", "bubble");
  bubble.append(element("div", "sender", message.sender + (message.ephemeral ? " · only you see this" : "")));
  if (message.photo) {
    bubble.append(Object.assign(node.querySelector("img") ?? new Image(), { src: message.photo, alt: "" }));
  }
  bubble.append(drawText(chat, message));
  node.replaceChildren(bubble);
  for (const buttons of message.keyboard) {
    const row = element("div", "row");
    row.append(...buttons.map((button) => drawButton(chat, message, button)));
    node.append(row);
  }
}

// One chat. It is "pinned" to its last message until the reader scrolls up.
class Chat {
  constructor(name) {
    this.name = name;
    this.scroller = $(`#${name} .scroller`);
    this.list = $(`#${name} .messages`);
    this.input = $(`#${name} input`);
    this.unread = $(`#${name} .unread`);
    this.nodes = new Map();
    this.pin();

    this.scroller.onscroll = () => this.noticeScrolling();
    this.unread.onclick = () => this.pin();
    this.input.form.onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    // Sizes also change with no news, as when a picture loads or a phone's keyboard opens.
    const sizes = new ResizeObserver(() => this.follow());
    sizes.observe(this.list);
    sizes.observe(this.scroller);
  }

  setPinned(pinned) {
    this.pinned = pinned;
    this.scroller.classList.toggle("pinned", pinned);
    if (pinned) this.unread.hidden = true;
  }

  pin() {
    this.setPinned(true);
    this.follow();
  }

  follow() {
    if (this.pinned) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.lastTop = this.scroller.scrollTop;
  }

  // Being above the bottom does not unpin, because a growing message does that too. Moving up does.
  noticeScrolling() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollHeight - scrollTop - clientHeight <= BOTTOM_SLACK_PIXELS) this.setPinned(true);
    else if (scrollTop < this.lastTop) this.setPinned(false);
    this.lastTop = scrollTop;
  }

  send() {
    const text = this.input.value.trim();
    this.input.value = "";
    if (!text) return;
    this.pin();
    post("/say", { chat: this.name, text });
  }

  clear() {
    this.nodes.clear();
    this.list.replaceChildren();
    this.pin();
  }

  update({ changed, removed }) {
    if (!changed.length && !removed.length) return;
    this.noticeScrolling(); // The reader may have moved since the last scroll event.
    for (const id of removed) {
      this.nodes.get(id).remove();
      this.nodes.delete(id);
    }
    for (const message of changed) {
      if (!this.nodes.has(message.id)) {
        this.nodes.set(message.id, this.list.appendChild(element("div", "message")));
        if (message.mine) this.setPinned(true);
        this.unread.hidden = this.pinned;
      }
      drawMessage(this.nodes.get(message.id), this.name, message);
    }
    this.follow();
  }
}

const chats = [new Chat("group"), new Chat("private")];

// Only on a change, which spares a name that is being typed and a list that is open.
function drawPeople(people) {
  const source = JSON.stringify([person, people]);
  if (peopleDrawn === source) return;
  peopleDrawn = source;
  $("#person").replaceChildren(...people.map(({ name }, n) => new Option(name, n, false, n === person)));
  $("#name").value = people[person].name;
  $("#language").value = people[person].language;
}

function watch() {
  events?.close();
  events = new EventSource(`/events?person=${person}`);
  // Every connection starts with the whole history.
  events.onopen = () => {
    for (const chat of chats) chat.clear();
  };
  events.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    drawPeople(news.people);
    $("#admin").checked = news.admin;
    for (const chat of chats) chat.update(news.chats[chat.name]);
  };
  events.onerror = () => toast(STOPPED);
}

$("#person").onchange = (event) => {
  person = Number(event.target.value);
  sessionStorage.setItem("person", person);
  closeApp();
  watch();
};
$("#name").onchange = $("#language").onchange = () =>
  post("/profile", { name: $("#name").value, language: $("#language").value });
$("#menu-button").onclick = () => tap("private", {}, null);
$("#admin").onchange = (event) => post("/admin", { admin: event.target.checked });
for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => show(button.dataset.show);
}
show(sessionStorage.getItem("showing") ?? "group");
watch();
