// Unpacks the chart library and the data, which are gzipped so that the file can be mailed.

function unpacked(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function rowsOf(columns) {
  const names = Object.keys(columns);
  return (columns[names[0]] ?? []).map((_, place) => {
    const row = {};
    for (const name of names) row[name] = columns[name][place];
    return row;
  });
}

function runningTotals(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

document.head.append(element("script", {}, await unpacked("packed-library")));

const data = JSON.parse(await unpacked("packed-data"));
// The terms come strongest first.
const dictionary = rowsOf(data.terms).map((term, rank) => ({ ...term, strength: -rank, news: [] }));
const termsByKey = new Map(dictionary.map((term) => [term.term, term]));
for (const item of rowsOf(data.news)) dictionary[item.term].news[item.place] = item;

const words = rowsOf(data.words);
const wordsByKey = new Map(words.map((word) => [word.word, word]));
// A term's own row, or a stand-in with no polarity for a word that is not in the dictionary.
const termFor = (key) => termsByKey.get(key) ?? { term: key, text: key };
