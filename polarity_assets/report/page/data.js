// Unpacks the chart library and the data, which are gzipped so that the file can be mailed.

function unpacked(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, place) => {
    const row = {};
    for (const name of names) row[name] = columns[name][place];
    return row;
  });
}

function runningTotals(steps, start = 0) {
  let total = start;
  return steps.map((step) => (total += step));
}

document.head.append(element("script", {}, await unpacked("packed-library")));

const data = JSON.parse(await unpacked("packed-data"));
const headlines = rowsOf(data.headlines);
const numberedTerms = rowsOf(data.terms);
for (const term of numberedTerms) {
  Object.assign(term, { strength: Math.abs(term.polarity), sources: [], news: [] });
  term.neighbours = term.neighbours.map((number) => numberedTerms[number]);
}
for (const row of rowsOf(data.sources)) {
  numberedTerms[row.term].sources.push({ ...row, source: numberedTerms[row.source] });
}
for (const row of rowsOf(data.news)) {
  numberedTerms[row.term].news.push({ share: row.share, headline: headlines[row.headline] });
}
const dictionary = numberedTerms.filter((term) => term.polarity !== null).sort((a, b) => b.strength - a.strength);
const termsByName = new Map(dictionary.map((term) => [term.term, term]));
