// In the oldest JavaScript. It runs after `main.js`, and speaks up if that could not start.
if (!document.body.hasAttribute("data-connection")) {
  document.body.setAttribute("data-connection", "too-old");
}
