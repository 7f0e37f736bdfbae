// What ipywidgets leaves undone around the picture: keys, and names for a screen reader.

const inCardOf = (el, { target }) => target.closest?.(".nnlib-explorer")?.contains(el);

function nameControls(card) {
  const set = (node, name, value) => node?.getAttribute(name) !== value && node?.setAttribute(name, value);
  for (const slider of card.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector(".widget-label")?.textContent ?? "";
    const [handle, readout] = [".noUi-handle", ".widget-readout"].map((part) => slider.querySelector(part));
    set(handle, "aria-label", name);
    if (readout?.offsetParent) set(handle, "aria-valuetext", readout.textContent);
    if (!readout?.isContentEditable) continue;
    set(readout, "role", "textbox");
    set(readout, "aria-label", `${name}, typed`);
  }
  set(card.querySelector(".nnlib-presets select"), "aria-label", "presets");
  for (const button of card.querySelectorAll(".widget-toggle-button")) {
    set(button, "aria-pressed", String(button.classList.contains("mod-active")));
  }
}

function tendCard(el, signal) {
  // A resize is the first sign that the picture has been put on the page, inside its card.
  const arrival = new ResizeObserver(() => {
    const card = el.closest(".nnlib-explorer");
    if (!card) return;
    arrival.disconnect();
    // JupyterLab takes x to cut the cell, b to add one, and so on, unless the focused node says no.
    const keepKeys = (node) => (node.dataset.lmSuppressShortcuts = true);
    card.addEventListener("focusin", (event) => keepKeys(event.target), { signal });
    [card, ...card.querySelectorAll(":focus")].forEach(keepKeys);
    const changes = new MutationObserver(() => nameControls(card));
    changes.observe(card, { childList: true, subtree: true, attributeFilter: ["class"] });
    signal.addEventListener("abort", () => changes.disconnect());
    nameControls(card);
  });
  arrival.observe(el);
  signal.addEventListener("abort", () => arrival.disconnect());
}

