// The searchable, sortable table of terms.

const PAGE_ROWS = 15;
const FILTERS = ["sign", "support", "origin", "no-moves"];
const sortHeadings = [...byId("terms").querySelectorAll("[data-key]")];
const hasMeanMoves = sortHeadings.some((heading) => heading.dataset.key === "mean_move");
const table = { terms: [], page: 0, key: "", descending: true };

// A bar from zero on a scale of -1 to 1, with its interval if it has one.
function gauge({ polarity, low, high }) {
  const at = (number) => `${50 + 50 * number}%`;
  const span = (kind, from, to) => element("span", { class: kind, style: `--from: ${at(from)}; --to: ${at(to)}` });
  return element(
    "div",
    { class: `gauge ${direction(polarity)}`, "aria-hidden": true },
    span("bar", Math.min(0, polarity), Math.max(0, polarity)),
    low !== null && span("interval", low, high),
  );
}

function termRow(term) {
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, termLink(term)),
    element("td", { class: `number ${direction(term.polarity)}` }, signed(term.polarity)),
    element("td", {}, gauge(term)),
    element("td", { class: "roomy" }, element("span", { class: `tag ${direction(labelSign(term))}` }, term.label)),
    element("td", { class: "roomy flat" }, term.support_label),
    element("td", { class: "roomy flat" }, term.origin),
    hasMeanMoves && element("td", { class: "roomy number" }, term.mean_move !== null && percent(term.mean_move)),
    element("td", { class: "number" }, whole(term.documents)),
  );
}

function passesFilters() {
  const [sign, support, origin] = ["sign", "support", "origin"].map((id) => byId(id).value);
  const [supported, noMoves] = [data.labels.support.labels.slice(Number(support)), chosen("no-moves")];
  return (term) =>
    (!sign || Math.sign(term.polarity) === Number(sign)) &&
    (!origin || term.origin === origin) &&
    supported.includes(term.support_label) &&
    !(noMoves && term.reports_move);
}

function hiddenByFilters(found, hidden) {
  const others = hidden.filter((term) => term !== found).length;
  const names = present([hidden.includes(found) && `“${found.text}”`, others && counted(others, "matching term")]);
  const clear = element("button", { type: "button" }, "Clear the filters");
  clear.addEventListener("click", () => {
    choose(Object.fromEntries(FILTERS.map((name) => [name, ""])));
    byId("search").focus();
  });
  return element("p", {}, `The filters hide ${names.join(" and ")}. `, clear);
}

function showTerms() {
  const query = chosen("search").trim();
  const [found, matches] = query ? [findTerm(query), matchingTerms(query)] : [undefined, dictionary];
  const passes = passesFilters();
  const hidden = matches.filter((term) => !passes(term));
  const [key, order] = chosen("sort").split(".");
  const isSorted = sortHeadings.some((heading) => heading.dataset.key === key);
  Object.assign(table, { key: isSorted ? key : "strength", descending: order !== "up" });
  const compare = (a, b) => ((a > b) - (a < b)) * (table.descending ? -1 : 1);
  const lacks = (term) => term[table.key] === null;
  table.terms = matches
    .filter(passes)
    .sort((a, b) => (b === found) - (a === found) || lacks(a) - lacks(b) || compare(a[table.key], b[table.key]));
  fill(
    byId("search-notes"),
    query && !found && absence(query, matches),
    query && !found && table.terms.length > 0 && quiet("These phrases hold it:"),
    query && hidden.length > 0 && hiddenByFilters(found, hidden),
  );
  showPage();
}

function showPage() {
  const last = Math.max(0, Math.ceil(table.terms.length / PAGE_ROWS) - 1);
  table.page = Math.min(last, Math.max(0, (parseInt(chosen("page")) || 1) - 1));
  const first = table.page * PAGE_ROWS;
  const shown = table.terms.slice(first, first + PAGE_ROWS);
  fill(byId("terms").tBodies[0], shown.map(termRow));
  byId("terms").hidden = !shown.length;
  byId("found").textContent = shown.length
    ? `${whole(first + 1)} to ${whole(first + shown.length)} of ${counted(table.terms.length, "term")}`
    : dictionary.length
      ? "No term to show."
      : "No term had enough evidence yet.";
  // Not `disabled`, which would take the keyboard's focus away.
  byId("previous").ariaDisabled = table.page === 0;
  byId("next").ariaDisabled = table.page === last;
  for (const heading of sortHeadings) {
    heading.ariaSort = heading.dataset.key !== table.key ? null : table.descending ? "descending" : "ascending";
  }
}

function startDictionary() {
  for (const id of ["search", ...FILTERS]) if (byId(id)) bind(id, { page: "" });
  byId("search").addEventListener("keydown", (event) => {
    const query = chosen("search").trim();
    if (event.key !== "Enter" || !query) return;
    event.preventDefault();
    choose({ term: findTerm(query)?.term ?? query }, { isStep: true });
  });
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && choose({ page: table.page + 1 + step }));
  }
  for (const heading of sortHeadings) {
    heading.addEventListener("click", () => {
      const key = heading.dataset.key;
      const descending = key === table.key ? !table.descending : !["text", "origin"].includes(key);
      choose({ sort: `${key}.${descending ? "down" : "up"}`, page: "" });
    });
  }
  watch(["search", "sort", "page", ...FILTERS], showTerms);
}
