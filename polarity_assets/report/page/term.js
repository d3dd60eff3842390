// A term's own page, in a dialog: its account, event study, history and neighbours.

const RELATED_TERMS = 12;

function termFacts(term) {
  const fact = (name, value, note) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value, element("small", {}, note)));
  return element(
    "dl",
    { class: "facts" },
    fact(
      "Polarity",
      element("span", { class: direction(term.polarity) }, signed(term.polarity)),
      term.low !== null && `95%: ${signed(term.low)} to ${signed(term.high)}`,
    ),
    fact("Label", term.label, `translation ${signed(term.translation, 2)}`),
    fact("Support", term.support_label, term.origin === "starter" && "the starter's"),
    term.mean_move !== null && fact("Mean move", percent(term.mean_move), counted(term.documents, "news item")),
    fact("Origin", term.origin, term.reports_move > 0 && "reports a price move"),
  );
}

function relatedPart(term) {
  const keys = contentOf(term.term.split(" "));
  const related = dictionary
    .filter((other) => other !== term && keys.some((key) => other.words.has(key)))
    .sort((a, b) => keys.includes(b.term) - keys.includes(a.term));
  const more = related.length > RELATED_TERMS && quiet(`And ${whole(related.length - RELATED_TERMS)} more.`);
  return related.length > 0 && part("Terms that share a word with it", chips(related.slice(0, RELATED_TERMS)), more);
}

function showTerm(term) {
  const [study, history] = [part("Event study"), part("Polarity by month")];
  const neighbours = hasNeighbours(term) && part("Neighbours");
  fill(
    byId("term-body"),
    termFacts(term),
    element("p", { id: "term-support" }, withMinus(term.support_sentence)),
    element(
      "div",
      { class: "term-columns" },
      element("div", {}, accountParts(term)),
      element("div", {}, study, history, neighbours, relatedPart(term)),
    ),
  );
  return Promise.all([showStudy(term, study), showHistory(term, history), neighbours && showNeighbourhood(term, neighbours)]);
}

function showChosenTerm() {
  const [dialog, query] = [byId("term"), chosen("term")];
  if (!query) return dialog.close();
  const term = findTerm(query);
  byId("term-name").textContent = term?.text ?? query;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  byId("term-name").focus();
  if (term) return showTerm(term);
  const phrases = matchingTerms(query).slice(0, RELATED_TERMS);
  fill(byId("term-body"), absence(query, phrases), phrases.length > 0 && part("Phrases that hold it", chips(phrases)));
}

function startTermPages() {
  const dialog = byId("term");
  byId("term-close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.open || choose({ term: "" }));
  watch(["term"], showChosenTerm);
}
