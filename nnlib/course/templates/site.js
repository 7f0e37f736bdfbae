// Keyboard and screen reader fixes for the Furo theme.
addEventListener("DOMContentLoaded", () => {
  const each = (selector, attributes) => document.querySelectorAll(selector).forEach((node) => Object.assign(node, attributes));
  each("article :is(pre, .table-wrapper, .math-wrapper)", { tabIndex: 0 }); // these may scroll sideways
  each(".caption[role=heading]", { ariaLevel: 2 });
  each("details.hide > summary", { ariaLabel: null }); // its own words say more
  each(".sidebar-drawer", { ariaLabel: "Lessons" });
  each(".toc-drawer", { ariaLabel: "On this page" });
});
