// Jupyter drops its connection on a message of over 10 MiB, so a file goes in pieces.
const PIECE = 2_000_000;

function render({ model, el }) {
  const label = model.get("description");
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button widget-button nnlib-upload",
    textContent: label,
  });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  el.append(button, input);

  const leaving = new AbortController();
  const link = openLink(model, leaving.signal);

  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const wanted = size > model.get("limit") ? 0 : size; // the kernel words the refusal
    Object.assign(button, { disabled: true, textContent: "Reading…" });
    try {
      for (let start = 0; start === 0 || start < wanted; start += PIECE) {
        const piece = await file.slice(start, Math.min(start + PIECE, wanted)).arrayBuffer();
        await link.request("piece", { name, size, first: start === 0, last: start + PIECE >= wanted }, [piece]);
      }
      button.textContent = label;
    } catch {
      button.textContent = "Could not open it. Try again";
    }
    button.disabled = false;
    input.value = ""; // so that the same file, corrected, can be chosen again
  };
  return () => leaving.abort();
}
