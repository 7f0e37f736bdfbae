// Glue between a canvas and the kernel: paint frames; report size, strokes and ticks.

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Sends one message at a time. A newer one replaces any that waits, unless that ends a stroke.
function mailbox(link, kind, onIdle = () => {}) {
  const waiting = [];
  let busy = false;
  return async (message) => {
    if (waiting.length && !waiting.at(-1).done) waiting.pop();
    waiting.push(message);
    if (busy) return;
    busy = true;
    while (waiting.length) await link.request(kind, waiting.shift());
    busy = false;
    onIdle();
  };
}

// A Blob goes through another process and back, which costs more than the decoding itself.
async function decode(data) {
  const isJpeg = data.getUint8(0) === 0xff;
  if (!isJpeg || !globalThis.ImageDecoder) return createImageBitmap(new Blob([data]));
  const decoder = new ImageDecoder({ data, type: "image/jpeg" });
  const { image } = await decoder.decode();
  const picture = new OffscreenCanvas(image.displayWidth, image.displayHeight);
  picture.getContext("2d").drawImage(image, 0, 0); // or each later use would convert its colours again
  for (const each of [image, decoder]) each.close();
  return picture;
}

// Paints the frame and its patch; see frames.py. The old picture stays until both are decoded, so nothing flickers.
function painter(model, canvas) {
  const context = canvas.getContext("2d");
  let asked = 0;
  let painted = 0;
  let frame, patch, decoding;
  return async () => {
    if (frame === model.get("frame") && patch === model.get("patch")) return;
    if (frame !== model.get("frame")) decoding = decode((frame = model.get("frame")));
    const number = ++asked;
    const { corners, strip } = (patch = model.get("patch"));
    const [whole, squares] = await Promise.all([decoding, strip && decode(strip)]);
    if (number < painted) return;
    painted = number;
    const { width, height } = whole;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.drawImage(whole, 0, 0);
    for (let i = 0; 4 * i < corners?.byteLength; i++) {
      const [top, left, side] = [corners.getUint16(4 * i), corners.getUint16(4 * i + 2), squares.width];
      context.drawImage(squares, 0, i * side, side, side, left, top, side, side);
    }
    canvas.dataset.frame = number;
  };
}

function watchSize(link, canvas, signal) {
  const send = mailbox(link, "size");
  let sent = 0;
  let timer;
  const report = () => {
    const box = canvas.getBoundingClientRect();
    const pixels = Math.round(box.width * devicePixelRatio);
    const inSight = box.bottom > 0 && box.top < innerHeight;
    if (pixels && inSight && pixels !== sent) send({ pixels: (sent = pixels) });
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(report, 80);
  };
  for (const observer of [new ResizeObserver(soon), new IntersectionObserver(soon)]) {
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }
  addEventListener("resize", soon, { signal });
}

// The page drives play, two ticks in flight, so play ends when this view leaves the page.
function drivePlay(model, link, screen, rate, listen, signal) {
  let inFlight = 0;
  let due = 0;
  let timer;
  const pump = () => {
    clearTimeout(timer);
    if (signal.aborted || !model.get("playing") || inFlight >= 2) return;
    if (performance.now() >= due) {
      due = performance.now() + 1000 / rate;
      inFlight++;
      link.request("tick").then(() => (inFlight--, pump()));
    }
    timer = setTimeout(pump, due - performance.now());
  };
  // A hand on a control holds back the next tick, so that the control need not queue behind it.
  const giveWay = (event) => {
    if (inCardOf(screen, event)) due = Math.max(due, performance.now() + 150);
  };
  for (const event of ["pointerdown", "keydown", "change"]) addEventListener(event, giveWay, { signal, capture: true });
  listen("change:playing", pump);
  pump();
}

function followPointer(link, screen, { box, hint, ink }) {
  const pad = add(screen, "div", "nnlib-pad");
  const [left, bottom, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign(pad.style, { left, bottom, width, height });
  const keys = "Keyboard: arrows move, Enter clicks, Space holds or lifts the pen.";
  Object.assign(pad, { tabIndex: 0, role: "application", ariaLabel: hint, title: `${hint} ${keys}` });
  const paper = Object.assign(add(pad, "canvas", "nnlib-ink"), { width: 600, height: 600 });
  const pen = paper.getContext("2d");
  Object.assign(pen, { lineWidth: 600 * ink, lineCap: "round", strokeStyle: "#1f2933" });
  const cursor = add(pad, "div", "nnlib-cursor");

  let stroke = null;
  let at = [0.5, 0.5];
  const wipe = () => stroke || pen.clearRect(0, 0, 600, 600);
  const send = mailbox(link, "stroke", () => setTimeout(wipe, 60));
  const move = (point) => {
    const from = stroke?.at(-1) ?? point;
    at = point.map((share) => Math.min(1, Math.max(0, share)));
    Object.assign(cursor.style, { left: `${100 * at[0]}%`, bottom: `${100 * at[1]}%` });
    if (!stroke) return;
    stroke.push(at);
    if (ink) {
      pen.beginPath();
      for (const [x, y] of [from, at]) pen.lineTo(600 * x, 600 * (1 - y));
      pen.stroke();
    }
    send({ points: [...stroke], done: false });
  };
  const press = (point) => {
    stroke = [];
    move(point);
  };
  const lift = () => {
    if (stroke) send({ points: stroke, done: true });
    stroke = null;
  };
  const place = (event) => {
    const area = pad.getBoundingClientRect();
    return [(event.clientX - area.left) / area.width, (area.bottom - event.clientY) / area.height];
  };

  pad.onpointerdown = (event) => {
    if (event.button) return;
    pad.setPointerCapture(event.pointerId);
    press(place(event));
  };
  pad.onpointermove = (event) => pad.hasPointerCapture(event.pointerId) && move(place(event));
  pad.onpointerup = pad.onpointercancel = pad.onblur = lift;
  pad.onkeydown = (event) => {
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    if (event.key in arrows) move(at.map((share, i) => share + 0.025 * arrows[event.key][i]));
    else if (event.key === " ") stroke ? lift() : press(at);
    else if (event.key === "Enter" && !event.shiftKey) (stroke || press(at), lift());
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

function render({ model, el }) {
  const look = model.get("look");
  const leaving = new AbortController();
  const listen = (event, handler) => {
    model.on(event, handler);
    leaving.signal.addEventListener("abort", () => model.off(event, handler));
  };
  const screen = add(el, "div", "nnlib-screen");
  screen.style.aspectRatio = `${look.width} / ${look.height}`;
  const canvas = add(screen, "canvas", "nnlib-frame");
  Object.assign(canvas, { role: "img", ariaLabel: look.alt });
  const paint = painter(model, canvas);
  for (const part of ["frame", "patch"]) listen(`change:${part}`, paint);
  paint();
  const link = openRecoveringLink(model, screen, leaving.signal);
  watchSize(link, canvas, leaving.signal);
  if (look.pointer) followPointer(link, screen, look.pointer);
  if (look.rate) drivePlay(model, link, screen, look.rate, listen, leaving.signal);
  for (const [name, role] of [["reading", "status"], ["error", "alert"]]) {
    const words = Object.assign(add(screen, "div", `nnlib-${name} tex2jax_ignore mathjax_ignore`), { role });
    const show = () => (words.textContent = model.get(name));
    listen(`change:${name}`, show);
    show();
  }
  tendCard(screen, leaving.signal);
  return () => leaving.abort();
}
