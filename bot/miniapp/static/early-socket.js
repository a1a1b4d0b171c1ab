// It imports nothing and loads first, so that the socket opens while the rest is on its way.

export function openSocket() {
  const address = new URL("ws", document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  return new WebSocket(address);
}

export const earlySocket = openSocket();
