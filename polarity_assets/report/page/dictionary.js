// The searchable, sortable table of terms.

const PAGE_ROWS = 15;
const LONGEST_ENDING = 4;
const view = { key: "strength", descending: true, page: 0, terms: dictionary };

// A bar from zero on a scale of -reach to reach, with its interval if it has one.
function gauge(value, low, high, reach) {
  const at = (number) => `${50 + 50 * Math.max(-1, Math.min(1, number / reach))}%`;
  const span = (kind, from, to) => element("span", { class: kind, style: `--from: ${at(from)}; --to: ${at(to)}` });
  return element(
    "div",
    { class: `gauge ${direction(value)}`, "aria-hidden": true },
    span("bar", Math.min(0, value), Math.max(0, value)),
    low !== null && span("interval", low, high),
  );
}

function termRow(term) {
  const tone = term.label === "neutral" ? "flat" : direction(term.polarity);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, termLink(term)),
    element("td", { class: `number ${direction(term.polarity)}` }, signed(term.polarity)),
    element("td", {}, gauge(term.polarity, term.low, term.high, 1)),
    element("td", { class: "roomy" }, element("span", { class: `tag ${tone}` }, term.label)),
    element("td", { class: "roomy flat" }, term.support_label),
    element("td", { class: "roomy flat" }, term.origin),
    element("td", { class: "number" }, whole(term.documents)),
  );
}

// Terms are base forms, so where none has "beats estimates" in it, those made of the words' stems are offered.
function matching(terms, query) {
  const words = query.split(" ");
  const exact = terms.filter((term) => words.every((word) => term.term.includes(word)));
  if (exact.length) return exact;
  const isStem = (base) => {
    const stem = base.length > 3 ? base.replace(/[ey]$/, "") : base;
    return words.some((word) => word.startsWith(stem) && word.length - stem.length <= LONGEST_ENDING);
  };
  return terms.filter((term) => term.term.split(" ").every(isStem));
}

function chooseTerms() {
  const query = byId("search").value.trim().toLowerCase().replace(/\s+/g, " ");
  const sign = Number(byId("direction").value);
  const supported = data.labels.support.labels.slice(Number(byId("least-support").value));
  const origin = byId("origin").value;
  const allowed = dictionary
    .filter((term) => !sign || Math.sign(term.polarity) === sign)
    .filter((term) => !origin || term.origin === origin)
    .filter((term) => supported.includes(term.support_label));
  const { key, descending } = view;
  const order = (a, b) => ((a[key] > b[key]) - (a[key] < b[key])) * (descending ? -1 : 1);
  view.terms = matching(allowed, query).sort((a, b) => (b.term === query) - (a.term === query) || order(a, b));
  showPage(0);
}

function showPage(page) {
  const first = page * PAGE_ROWS;
  if (page < 0 || (page > 0 && first >= view.terms.length)) return;
  const shown = view.terms.slice(first, first + PAGE_ROWS);
  view.page = page;
  byId("terms").tBodies[0].replaceChildren(...shown.map(termRow));
  byId("found").textContent = shown.length
    ? `${whole(first + 1)} to ${whole(first + shown.length)} of ${counted(view.terms.length, "term")}`
    : dictionary.length
      ? "No term matches. “polarity explain” says why a word is not in the dictionary."
      : "No term had enough evidence yet.";
  // Not `disabled`, which would take the keyboard's focus away.
  byId("previous").ariaDisabled = page === 0;
  byId("next").ariaDisabled = first + PAGE_ROWS >= view.terms.length;
  for (const heading of byId("terms").querySelectorAll("[data-key]")) {
    heading.ariaSort = heading.dataset.key !== view.key ? null : view.descending ? "descending" : "ascending";
  }
}

function startDictionary() {
  byId("dictionary").addEventListener("input", chooseTerms);
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && view.terms.length) location.hash = termAddress(view.terms[0]);
  });
  byId("previous").addEventListener("click", () => showPage(view.page - 1));
  byId("next").addEventListener("click", () => showPage(view.page + 1));
  for (const heading of byId("terms").querySelectorAll("[data-key]")) {
    heading.addEventListener("click", () => {
      const key = heading.dataset.key;
      view.descending = key === view.key ? !view.descending : !["term", "origin"].includes(key);
      view.key = key;
      chooseTerms();
    });
  }
  chooseTerms();
}
