// Elements and number formats. Strings become text nodes: nothing here, or anywhere, is parsed as HTML.

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const quiet = (...children) => element("p", { class: "quiet" }, ...children);
const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const bySign = (number, down, flat, up) => [down, flat, up][Math.sign(number) + 1];
const direction = (number) => bySign(number, "down", "flat", "up");
const signed = (number, decimals = 3) => bySign(number, "−", "", "+") + Math.abs(number).toFixed(decimals);
const termAddress = (term) => `#term=${encodeURIComponent(term.term)}`;

// A source that is not in the dictionary has no page of its own.
function termLink(term, ...more) {
  const attributes = term.polarity === null ? {} : { href: termAddress(term) };
  return element("a", attributes, term.term, ...more);
}

function termChips(terms, note) {
  const chip = (term, place) => termLink(term, " ", element("small", {}, note(term, place)));
  const items = terms.map((term, place) => element("li", { class: direction(term.polarity) }, chip(term, place)));
  return element("ul", { class: "chips" }, items);
}

function newsItem(headline, amount, shownAmount, ...details) {
  const text = headline.link
    ? element("a", { href: headline.link, target: "_blank", rel: "noopener noreferrer" }, headline.text)
    : headline.text;
  return element(
    "li",
    {},
    element("span", { class: `amount ${direction(amount)}` }, shownAmount),
    element("div", {}, element("div", { class: "headline" }, text), quiet(...details)),
  );
}
