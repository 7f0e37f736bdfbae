// Requests to the kernel that survive a dropped socket. The other half is in scripted.py.
//
// A timeout cannot tell a lost reply from a busy kernel, but a ping can. The kernel answers in
// order, so when a ping comes back, any earlier request that is still unanswered has been lost.

const FIRST_WAIT = 700; // ms
const LONGEST_WAIT = 5000;

// A socket can be open and yet carry nothing. The server knows whether the kernel is merely busy.
async function reconnectIfIdle(kernel, stillWaiting) {
  const { baseUrl, token } = kernel.serverSettings;
  const headers = token ? { Authorization: `token ${token}` } : {};
  const reply = await fetch(`${baseUrl}api/kernels/${kernel.id}`, { headers, cache: "no-store" });
  const idle = (await reply.json()).execution_state === "idle";
  if (idle && stillWaiting() && kernel.connectionStatus === "connected") await kernel.reconnect();
}

// `audit` runs as a ping leaves. It returns a function that gets the ping's reply, and whether a request was lost.
function openLink(model, signal, audit = () => () => {}) {
  const prefix = Math.random().toString(36).slice(2); // a widget may be shown in several places
  const unanswered = new Map();
  let count = 0;
  let timer, ping, active;

  function post({ message, buffers }) {
    try {
      model.send(message, undefined, buffers);
    } catch {
      clearTimeout(timer); // the kernel has been shut down, so no ping can ever be answered
    }
  }

  function sendPing(wait) {
    if (signal.aborted || model.comm_live === false) return;
    const { kernel } = model.widget_manager;
    if (!ping) {
      ping = { id: `${prefix}${count++}`, earlier: [...unanswered.keys()], check: audit() };
      active = false;
    }
    timer = setTimeout(sendPing, wait, Math.min(2 * wait, LONGEST_WAIT));
    const status = kernel?.connectionStatus ?? "connected";
    const { id } = ping;
    const later = () => {}; // the next ping tries again
    if (status === "connected") post({ message: { kind: "ping", id } });
    if (status === "disconnected") kernel.reconnect().catch(later);
    else if (kernel && wait === LONGEST_WAIT) reconnectIfIdle(kernel, () => ping?.id === id).catch(later);
  }

  // Something has happened, so check soon that nothing went missing.
  function watch() {
    active = true;
    timer ??= setTimeout(sendPing, FIRST_WAIT, FIRST_WAIT);
  }

  function receive({ done, result }) {
    unanswered.get(done)?.resolve();
    unanswered.delete(done);
    if (!ping || done !== ping.id) return;
    const { earlier, check } = ping;
    clearTimeout(timer);
    timer = ping = undefined;
    const lost = earlier.filter((id) => unanswered.has(id));
    for (const id of lost) post(unanswered.get(id));
    check(result, lost.length > 0);
    if (active || unanswered.size) watch();
  }

  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => model.off("msg:custom", receive));

  const request = (kind, content, buffers) =>
    new Promise((resolve) => {
      const message = { kind, id: `${prefix}${count++}`, ...content };
      unanswered.set(message.id, { message, buffers, resolve });
      watch();
      post({ message, buffers });
    });
  return { request, watch };
}
