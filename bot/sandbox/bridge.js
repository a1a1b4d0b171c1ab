// Each of Telegram's apps, as a Mini App's page meets it. `hear` is given what the page posts,
// and the function that comes back tells the page of an event.
window.bridgeTo = (page, platform, hear) => {
  const add = () => {
    page.TelegramWebviewProxy = { postEvent: (name, json) => hear(name, JSON.parse(json)) };
  };
  if (platform === "web") {
    addEventListener("message", ({ source, data }) => {
      if (source === page) hear(JSON.parse(data).eventType, JSON.parse(data).eventData);
    });
    return (eventType, eventData) => page.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
  if (platform === "android") {
    page.addEventListener("load", add); // After the page's first scripts have run.
    return (name, data) => page.Telegram.WebView.receiveEvent(name, data);
  }
  add();
  return (name, data) => page.TelegramGameProxy.receiveEvent(name, data);
};
