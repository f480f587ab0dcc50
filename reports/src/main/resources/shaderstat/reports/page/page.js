
// What every page shares: the theme switch and sortable tables.
const page = (() => {
  "use strict";

  function element(tag, className, text) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    if (text !== undefined) made.textContent = text;
    return made;
  }

  /** The JSON that the server side left in a template element directly under `parent`. */
  function data(parent) {
    return JSON.parse(parent.querySelector(":scope > template").content.textContent);
  }

  function compare(a, b) {
    return a < b ? -1 : a > b ? 1 : 0;
  }

  /** Calls `sort(column, sign)` when a heading is pressed. Figures start with the largest, names with the first. */
  function onSort(table, sort) {
    const headings = [...table.tHead.rows[0].cells];
    headings.forEach((heading, column) => {
      heading.querySelector("button")?.addEventListener("click", () => {
        const descending = heading.ariaSort ? heading.ariaSort === "ascending" : heading.matches(".figure");
        for (const other of headings) other.ariaSort = null;
        heading.ariaSort = descending ? "descending" : "ascending";
        sort(column, descending ? -1 : 1);
      });
    });
  }

  for (const table of document.querySelectorAll("table.sortable")) {
    onSort(table, (column, sign) => {
      const figures = table.tHead.rows[0].cells[column].matches(".figure");
      const key = (row) => (figures ? Number(row.cells[column].dataset.value ?? -Infinity) : row.cells[column].textContent);
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => sign * compare(key(a), key(b))));
    });
  }

  const THEME = "shaderstat-theme";

  /** CI hosts show artifacts in a sandbox that has no storage. */
  function stored(use) {
    try {
      use(localStorage);
    } catch {
      // The choice then lasts until the page is left.
    }
  }

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const announceTheme = () => dispatchEvent(new Event("themechange"));
  prefersDark.addEventListener("change", announceTheme);
  document.getElementById("theme").addEventListener("click", () => {
    const root = document.documentElement.dataset;
    const dark = root.theme ? root.theme === "dark" : prefersDark.matches;
    root.theme = dark ? "light" : "dark";
    stored((storage) => storage.setItem(THEME, root.theme));
    announceTheme();
  });
  stored((storage) => {
    if (storage.getItem(THEME)) document.documentElement.dataset.theme = storage.getItem(THEME);
  });

  return { element, data, compare, onSort };
})();
