"use strict";
const table = document.querySelector("#students table");
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

for (const button of table.tHead.querySelectorAll("button")) {
  const header = button.parentElement;
  button.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const keyed = rows.map((row) => {
      const cell = row.cells[header.cellIndex];
      return { row, key: cell.dataset.score ?? cell.textContent.trim() };
    });
    const compare = "scores" in header.dataset ? (a, b) => a - b : collator.compare;
    // No score is not a low score: it comes last either way.
    keyed.sort((a, b) => (a.key === "") - (b.key === "") || sign * compare(a.key, b.key));
    const sorted = document.createDocumentFragment();
    for (const { row } of keyed) sorted.append(row);
    table.tBodies[0].append(sorted);
  });
}

const filter = document.querySelector("#filter");
filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("#shown").textContent = wanted ? `${shown} of ${rows.length}` : "";
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter) {
    event.preventDefault();
    filter.focus();
  }
});

// Paper can't be unfolded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .screen)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
