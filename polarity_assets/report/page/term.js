// A term's own page: its news, sources, history and neighbours. It has an address, so Back works.

const RELATED_TERMS = 12;
// Of a term's largest share. A smaller one would be shown as zero.
const NEGLIGIBLE = 0.01;

const part = (title, ...children) => element("section", {}, element("h3", {}, title), ...children);

function termFacts(term) {
  const fact = (name, value, note) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value, element("small", {}, note)));
  return element(
    "dl",
    { class: "facts" },
    fact(
      "Polarity",
      element("span", { class: direction(term.polarity) }, signed(term.polarity)),
      term.low !== null && `95%: ${signed(term.low, 2)} to ${signed(term.high, 2)}`,
    ),
    fact("Label", term.label, `translation ${signed(term.translation, 2)}`),
    fact("Support", term.support_label, counted(term.documents, "news item")),
    fact("Origin", term.origin),
  );
}

function newsParts(term) {
  const shares = term.sources
    .flatMap(({ source, factor }) => source.news.map((item) => ({ ...item, source, share: factor * item.share })))
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share))
    .filter((item, _, all) => Math.abs(item.share) >= NEGLIGIBLE * Math.abs(all[0].share))
    // An item that has several of the sources in it is shown once, by its largest share.
    .filter((item, at, all) => all.findIndex((other) => other.headline === item.headline) === at);
  const line = ({ headline, source, share }) =>
    newsItem(
      headline,
      share,
      signed(share, Math.abs(share) < 0.0001 ? 6 : 4),
      `${headline.ticker} · ${headline.date} · price\u00a0${signed(headline.percent, 1)}%`,
      source !== term && [" · through ", termLink(source)],
    );
  const list = (id, isAgainst, most, none) => {
    const chosen = shares.filter((item) => item.share * term.polarity < 0 === isAgainst).slice(0, most);
    return chosen.length ? element("ol", { class: "news", id }, chosen.map(line)) : quiet(none);
  };
  if (!shares.length) return [part("The news behind it", quiet("No stored news counts towards this polarity."))];
  return [
    part(
      "The news behind it",
      quiet("Each item's share of the polarity. The term may be in its text rather than its headline."),
      list("news-for", false, data.limits.headlines_for, "Nothing of any weight points this way."),
    ),
    part("The evidence against", list("news-against", true, data.limits.headlines_against, "Nothing of any weight counts against it.")),
  ];
}

function sourcesPart(term) {
  const rows = term.sources
    .map(({ source, contribution }) => [source === term ? "Its own news" : termLink(source), contribution])
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  const rest = rows.reduce((left, [, amount]) => left - amount, term.polarity - term.prior);
  if (Math.abs(rest) >= 0.0005) rows.push(["Other terms", rest]);
  if (term.prior) rows.push(["The prior, which no stored news gave", term.prior]);
  const borrows = term.sources.some(({ source }) => source !== term);
  if (!term.prior && !borrows) return null;
  const reach = Math.max(...rows.map(([, amount]) => Math.abs(amount)));
  const row = ([name, amount]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", { style: "width: 30%" }, gauge(amount, null, null, reach)),
      element("td", { class: `number ${direction(amount)}` }, signed(amount)),
    );
  const table = element("table", { id: "sources" }, element("tbody", {}, rows.map(row)));
  const note = `The news shown is the term's own and that of up to ${data.limits.sources_per_term} of its largest sources.`;
  return part("Where it comes from", table, borrows && quiet(note));
}

function drawHistory(term, place) {
  const steps = term.history.map((units) => units * data.history_unit);
  const totals = runningTotals(steps, term.prior);
  const source = sourceOf(
    data.months.map((month, at) => ({
      month,
      time: Date.parse(month),
      step: steps[at],
      total: totals[at],
      shownStep: signed(steps[at]),
      shownTotal: signed(totals[at]),
      colour: signColour(steps[at]),
    })),
  );
  const figure = chart({ height: 200, x_axis_type: "datetime" });
  const x = field("time");
  figure.vbar({ x, top: field("step"), width: 22 * DAY, color: field("colour"), source });
  const line = figure.line({ x, y: field("total"), line_color: colour("ink"), line_width: 2, source });
  labelMonths(figure, data.months, place);
  addTooltip(figure, line, [["Month", "@month"], ["Added", "@shownStep"], ["Total", "@shownTotal"]], "vline");
  const months = data.months.map((month, at) => `${month} ${signed(steps[at])}`).filter((_, at) => steps[at]);
  return draw(figure, place, `What each month added: ${months.join(", ")}.`);
}

function relatedPart(term) {
  const words = term.term.split(" ");
  const isRelated = (other) => other !== term && other.term.split(" ").some((word) => words.includes(word));
  const related = dictionary.filter(isRelated).sort((a, b) => words.includes(b.term) - words.includes(a.term));
  const chips = termChips(related.slice(0, RELATED_TERMS), (other) => signed(other.polarity, 2));
  return related.length > 0 && part("Terms that share a word with it", chips);
}

function showTerm(term) {
  const timeline = term.history.some(Boolean) && element("div", { id: "history" });
  const neighbours = term.neighbours.length > 0 && part("Neighbours");
  const about =
    "Bars are what each month's news adds to the polarity, and the line is their running total" +
    (term.prior ? ", starting from the prior." : ".") +
    (data.months.length === data.limits.months ? " The first bar takes in all earlier months." : "");
  const [news, sources] = [newsParts(term), sourcesPart(term)];
  const parts = [
    termFacts(term),
    ...(term.origin === "guiding" ? [...news, sources] : [sources, ...news]),
    timeline && part("History", timeline, quiet(about)),
    neighbours,
    relatedPart(term),
  ];
  byId("term-name").textContent = term.term;
  byId("term-body").replaceChildren(...parts.filter(Boolean));
  if (!byId("term").open) byId("term").showModal();
  byId("term").scrollTop = 0;
  byId("term-name").focus();
  if (timeline) drawHistory(term, timeline);
  if (neighbours) showNeighbourhood(term, neighbours);
}

function followAddress() {
  const term = termsByName.get(new URLSearchParams(location.hash.slice(1)).get("term"));
  if (term) showTerm(term);
  else byId("term").close();
}

function startTermPages() {
  const dialog = byId("term");
  byId("term-close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) dialog.close();
  });
  // An address that names no element, so that the page stays where it is.
  dialog.addEventListener("close", () => {
    if (!dialog.open && location.hash.startsWith("#term=")) location.replace("#-");
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
