// The line to the game. It is tried again for as long as the page is open.

const RETRY_MS = 1000;
let socket;

export function connect(onState, onLost) {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onmessage = (message) => onState(JSON.parse(message.data));
  socket.onclose = () => {
    onLost();
    setTimeout(() => connect(onState, onLost), RETRY_MS);
  };
}

export function send(answer, question) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ answer, question }));
}
