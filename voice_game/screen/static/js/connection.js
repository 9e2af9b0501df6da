// The line to the game. It is tried again for as long as the page is open.

const RETRY_MS = 1000;
const SILENCE_MS = 6000; // the game sends its state every 2 s, so by then it or the Wi-Fi has gone
const GOING_AWAY = 1001;
let socket;

/** `onState` is told if a state is the first of its connection, and `onLost` if the game said goodbye. */
export function connect(onState, onLost) {
  let first = true;
  let watch = setTimeout(giveUp, SILENCE_MS);

  function giveUp(closed) {
    clearTimeout(watch);
    // A dead line may take a minute to close, and that is not waited for.
    socket.onmessage = socket.onclose = null;
    socket.close();
    setTimeout(() => connect(onState, onLost), RETRY_MS);
    onLost(closed?.code === GOING_AWAY);
  }

  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onclose = giveUp;
  socket.onmessage = (message) => {
    clearTimeout(watch);
    watch = setTimeout(giveUp, SILENCE_MS);
    onState(JSON.parse(message.data), first);
    first = false;
  };
}

export function send(answer, question) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ answer, question }));
}
