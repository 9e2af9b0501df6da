// Talks to the game. Each reply holds the whole state.

const LOST = "The game doesn't answer. Check that it is on, and on the same Wi-Fi. This page keeps trying.";
const PATIENCE_MS = 8000;

export const listeners = { state() {}, lockedOut() {}, lost() {} };

let orders = Promise.resolve();
let sent = 0;

async function request(path, body, signal) {
  const post = body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const reply = await fetch(`/parents/${path}`, { ...post, signal });
    return reply.headers.get("Content-Type")?.includes("json") ? await reply.json() : { error: await reply.text() };
  } catch {
    return { error: body ? "That was not saved, since the game doesn't answer." : LOST };
  }
}

function take(reply) {
  if (reply.gate) listeners.lockedOut(reply);
  else if (reply.fields) listeners.state(reply);
  return reply.error ?? "";
}

export async function poll() {
  const before = sent;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const reply = await request("state", undefined, patience.signal);
  clearTimeout(timer);
  if (before === sent) listeners.lost(take(reply)); // otherwise it may be older than an order's reply
}

/** Each of these resolves to why it was refused, or to "". */
export async function enter(what, value = "") {
  sent++;
  const reply = await request("enter", { do: what, value });
  sent++;
  return take(reply);
}

export function order(what, key = "", value = "") {
  return (orders = orders.then(async () => {
    const reply = await request("do", { do: what, key, value });
    sent++;
    return take(reply);
  }));
}
