// Puts an explorer's picture and controls right after a message to or from the kernel was lost.

// ipywidgets sends one change of a control at a time, and waits for ever if its reply is lost.
// It has no public way to see or end that wait, so these two functions use its private fields.
const awaited = (control) => control._pending_msgs > 0 && `${[...(control._expectedEchoMsgIds?.values() ?? [])]}.`;

function sendAgain(control) {
  const names = [...(control._expectedEchoMsgIds?.keys() ?? [])];
  const changes = { ...Object.fromEntries(names.map((name) => [name, control.get(name)])), ...control._msg_buffer };
  Object.assign(control, { _pending_msgs: 0, _msg_buffer: null });
  if (Object.keys(changes).length) control.save(changes, { patch: true });
}

// The same as `Screen.summary` in view.py, if the page has every frame.
const summary = (model) => [model.get("frame").byteLength, model.get("patch").strip?.byteLength ?? 0, model.get("playing")];

function openRecoveringLink(model, screen, signal) {
  const controls = [];
  const link = openLink(model, signal, () => {
    const waiting = controls.filter(awaited).map((control) => [control, awaited(control)]);
    return (kernelSummary, lostRequest) => {
      const stuck = waiting.filter(([control, change]) => awaited(control) === change);
      for (const [control] of stuck) sendAgain(control);
      if (lostRequest || stuck.length || `${kernelSummary}` !== `${summary(model)}`) link.request("resend");
    };
  });
  const follow = (each) => {
    each.on("change", link.watch);
    signal.addEventListener("abort", () => each.off("change", link.watch));
  };
  for (const id of model.get("controls")) {
    model.widget_manager.get_model(id).then((control) => (controls.push(control), follow(control)));
  }
  addEventListener("click", (event) => inCardOf(screen, event) && link.watch(), { signal, capture: true });
  return link;
}
