"use strict";
const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const rows = [...table.tBodies[0].rows];
const headers = [...table.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

for (const header of headers) {
  header.querySelector("button")?.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.removeAttribute("aria-sort");
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const keyed = rows.map((row) => {
      const cell = row.cells[header.cellIndex];
      return { row, key: cell.dataset.score ?? (cell.textContent ?? "").trim() };
    });
    /** @type {(a: string, b: string) => number} */
    const compare = "scores" in header.dataset ? (a, b) => Number(a) - Number(b) : collator.compare;
    // No score is not a low score: it comes last either way.
    keyed.sort((a, b) => Number(a.key === "") - Number(b.key === "") || sign * compare(a.key, b.key));
    const sorted = document.createDocumentFragment();
    for (const { row } of keyed) sorted.append(row);
    table.tBodies[0].append(sorted);
  });
}

const filter = /** @type {HTMLInputElement} */ (document.querySelector("#filter"));
const counter = /** @type {HTMLElement} */ (document.querySelector("#shown"));
filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
  const shown = rows.filter((row) => !row.hidden).length;
  counter.textContent = wanted ? `${shown} of ${rows.length}` : "";
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter) {
    event.preventDefault();
    filter.focus();
  }
});

// Paper can't be unfolded.
/** @type {HTMLDetailsElement[]} */
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details")].filter((details) => !details.matches("[open], .screen"));
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
