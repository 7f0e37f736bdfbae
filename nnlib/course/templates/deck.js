// Starts reveal.js once the maths is typeset. MathJax itself loads after this file.

// A focused control keeps only the keys that it uses. A clicker's Page Up and Page Down always turn the page.
function usesKey(control, key) {
  if (["PageUp", "PageDown", "Escape"].includes(key)) return false;
  if (key === "Tab" || key === "Shift" || control.matches("[type=text], [type=number], [contenteditable=true]")) return true;
  if (control.matches("button, summary, [type=checkbox]")) return key === " " || key === "Enter";
  return /^(Arrow|Home|End|Enter| )/.test(key);
}
const inExplorer = () => document.activeElement?.closest(".live, .nnlib-player");
addEventListener(
  "keydown",
  (event) => {
    if (!inExplorer() || usesKey(document.activeElement, event.key)) return;
    document.activeElement.blur();
    event.preventDefault();
    event.stopPropagation();
    if (event.key !== "Escape") Reveal.triggerKey(event.keyCode);
  },
  true,
);

function leave(slide) {
  if (inExplorer()) document.activeElement.blur();
  for (const button of slide?.querySelectorAll(":is(.live, .nnlib-player) button") ?? []) if (button.textContent === "Pause") button.click();
}

// For `nnlib build`, which reads the page from a headless browser.
function noteOverflow() {
  document.body.classList.add("measuring");
  const tall = Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index, 0, 99);
    return slide.scrollHeight > slide.clientHeight + 1 || slide.scrollWidth > slide.clientWidth + 1 ? [index + 1] : [];
  });
  document.documentElement.innerHTML = `overflowing: ${tall.join(" ")};`;
}

// A headless browser finishes once its timers are done, and does not wait for animation frames.
if (/print-pdf|measure/.test(location.search)) {
  window.requestAnimationFrame = (callback) => setTimeout(callback, 16);
}

async function startDeck() {
  await MathJax.startup.defaultPageReady();
  // The speaker view lacks the styles that hide a screen reader's copy of each formula.
  document.querySelectorAll(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  await Promise.all([...document.fonts].map((font) => font.load()));
  await Reveal.initialize({
    width: 1040,
    height: 660,
    margin: 0.04,
    maxScale: 5,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    touch: !document.body.dataset.preview, // a drag on a slider is not a swipe
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    keyboardCondition: () => !inExplorer(),
    url: document.body.dataset.preview, // the speaker view loads this, and so needs no kernel
    plugins: [RevealNotes],
  });
  Reveal.on("slidechanged", (event) => leave(event.previousSlide));
  if (location.search.includes("measure")) noteOverflow();
  dispatchEvent(new Event("deckready"));
}

window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false, ignoreHtmlClass: "live|mathjax_ignore" },
  startup: { pageReady: startDeck },
};
