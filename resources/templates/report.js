// A click in a system's matrix filters that system's list of errors.
for (const listing of document.querySelectorAll(".listing")) {
  const system = listing.closest("section").dataset.system;
  const matrix = [...document.querySelectorAll(".matrix")].find(
    (table) => table.closest("section").dataset.system === system,
  );
  const word = Number(listing.dataset.word);
  const reference = Number(listing.dataset.reference);
  const page = Number(listing.dataset.page);
  const rows = [...listing.querySelector("tbody").rows];
  const [search, count, all, more] = ["input", "output", ".all", ".more"].map((name) => listing.querySelector(name));
  let chosen = null;
  let limit = page;

  const refresh = () => {
    const { row, column } = chosen ? chosen.dataset : {};
    const sought = search.value.trim().toLowerCase();
    let found = 0;
    for (const line of rows) {
      const matches =
        (row === undefined || line.cells[reference].textContent === row) &&
        (column === undefined || line.cells[reference + 1].textContent === column) &&
        line.cells[word].textContent.toLowerCase().includes(sought);
      const hidden = !matches || ++found > limit;
      if (line.hidden !== hidden) line.hidden = hidden;
    }
    const cell = chosen ? `${row ?? "…"} → ${column ?? "…"} · ` : "";
    count.textContent = cell + found.toLocaleString(document.documentElement.lang);
    all.hidden = !chosen;
    more.hidden = found <= limit;
  };
  const choose = (button) => {
    chosen?.classList.remove("chosen");
    chosen = button;
    chosen?.classList.add("chosen");
    limit = page;
    refresh();
  };

  search.addEventListener("input", refresh);
  all.addEventListener("click", () => choose(null));
  more.addEventListener("click", () => {
    limit *= 5;
    refresh();
  });
  if (matrix) {
    matrix.parentElement.querySelector(".hint").hidden = false;
    matrix.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (!button) return;
      choose(button);
      listing.scrollIntoView({ block: "nearest" });
    });
  }
}
