// A term's account: the same rows and sentences as `polarity explain` prints. The figures add up to the last.

const withMarks = (pieces) => pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
const shareRow = (share, ...content) => figureRow(withMinus(share), Number(share), content);
const sumRows = (rows) => rows.map(([name, share]) => shareRow(share, element("span", { class: "flat" }, name)));
const shareList = (id, ...rows) => present(rows).length > 0 && element("ol", { class: "news", id }, rows);

// The cuts count characters, of which JavaScript's strings hold some as two.
function headlinePieces({ headline, cuts }) {
  const characters = [...headline];
  return [...cuts.map((length) => characters.splice(0, length).join("")), characters.join("")];
}

function itemRow(item) {
  return shareRow(
    item.share,
    headline(withMarks(headlinePieces(item)), item.link),
    item.excerpt.length > 0 && element("p", { class: "excerpt" }, withMarks(item.excerpt)),
    quiet(withMinus(item.detail)),
  );
}

function sourceRow([key, detail, share]) {
  const source = termsByKey.get(key);
  return shareRow(share, source ? termLink(source) : key, " ", element("small", {}, detail));
}

function accountParts(term) {
  const against = term.news.filter((item) => item.is_against);
  return [
    part(
      `The news that holds “${term.text}”`,
      quiet(withMinus(term.news_sentence)),
      shareList("news-for", term.news.filter((item) => !item.is_against).map(itemRow)),
      against.length > 0 && element("h4", {}, "Against it"),
      shareList("news-against", against.map(itemRow)),
      shareList("more-news", sumRows(term.more_news)),
    ),
    term.borrowing_sentence &&
      part(
        "What it borrowed",
        quiet(withMinus(term.borrowing_sentence), " Each term's own page has its news."),
        shareList("sources", term.sources.map(sourceRow), sumRows(term.other_borrowing)),
      ),
    shareList("total", sumRows(term.prior), shareRow(term.total, "in all: the polarity")),
  ];
}
