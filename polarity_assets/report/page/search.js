// Reads what was typed as `polarity explain` does, and says why a word is not a term.

const SUGGESTIONS = 8;
const lemmas = new Map(data.forms);
const functionWords = new Set(data.function_words);

const wordsIn = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
const lemmasIn = (text) => wordsIn(text).map((word) => lemmas.get(word) ?? word);
const contentOf = (keys) => keys.filter((key) => !functionWords.has(key));

// Later spellings win: a key over a wording, and a stronger term over a weaker one.
const termsBySpelling = new Map();
for (const spell of [(term) => contentOf(wordsIn(term.term)), (term) => wordsIn(term.text), (term) => wordsIn(term.term)]) {
  for (const term of dictionary.toReversed()) termsBySpelling.set(spell(term).join(" "), term);
}
for (const term of dictionary) term.words = new Set([...wordsIn(term.term), ...wordsIn(term.text)]);

function findTerm(query) {
  const spellings = [wordsIn(query), lemmasIn(query), contentOf(lemmasIn(query))].filter((keys) => keys.length);
  return termsByKey.get(query) ?? spellings.map((keys) => termsBySpelling.get(keys.join(" "))).find(Boolean);
}

// The term itself, and the phrases that hold all of its words.
function matchingTerms(query) {
  const [found, keys] = [findTerm(query), contentOf(lemmasIn(query))];
  return dictionary.filter((term) => term === found || (keys.length && keys.every((key) => term.words.has(key))));
}

function whyAbsent(query) {
  const keys = contentOf(lemmasIn(query)).filter((key) => !/^\d/.test(key));
  const items = wordsByKey.get(keys[0])?.items;
  if (!keys.length) return "function words and figures are not terms";
  if ([keys.join(" "), ...keys].some((key) => data.ignored.includes(key))) return "polarity.toml ignores it";
  if (keys.length > 1) return "it was not learned as a phrase, so a text that holds it is scored by its words";
  if (items) return `it is in ${counted(items, "news item")}, which did not give it a polarity`;
  return "no news item with prices holds it as a word that can be a term, which a name cannot";
}

// Whether one letter added, dropped, changed or swapped with the next turns one into the other.
function isOneSlipApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at + 1), b.slice(at + 1)];
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return restA === restB || restA === b.slice(at) || restB === a.slice(at) || isSwap;
}

// Its own words first, then near spellings, then terms that start as it does.
function suggestions(query) {
  const [typed, keys] = [wordsIn(query).join(" "), lemmasIn(query)];
  const tests = [
    (term) => keys.includes(term.term),
    (term) => typed.length > 3 && [typed, keys.join(" ")].some((text) => isOneSlipApart(text, term.term)),
    (term) => typed && [term.term, term.text.toLowerCase()].some((text) => text.startsWith(typed)),
    (term) => term.term.length > 2 && typed.startsWith(term.term),
  ];
  return [...new Set(tests.flatMap((test) => dictionary.filter(test)))].slice(0, SUGGESTIONS);
}

function absence(query, shown = []) {
  const near = suggestions(query).filter((term) => !shown.includes(term));
  return [
    element("p", {}, element("strong", {}, `“${query}” is not in the dictionary`), `: ${whyAbsent(query)}.`),
    near.length > 0 && element("div", { class: "suggestions" }, quiet("Suggestions, not matches:"), chips(near)),
  ];
}
