// Elements and number formats. Strings become text nodes: nothing here, or anywhere, is parsed as HTML.

const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter(Boolean);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...present(children));
  return made;
}

const fill = (parent, ...children) => parent.replaceChildren(...present(children));
const quiet = (...children) => element("p", { class: "quiet" }, children);
const code = (text) => element("code", {}, text);
const part = (title, ...children) => element("section", {}, element("h3", {}, title), children);

const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const bySign = (number, down, flat, up) => [down, flat, up][Math.sign(number) + 1];
const direction = (number) => bySign(number, "down", "flat", "up");
const labelSign = (term) => (term.label && term.label !== "neutral" ? Math.sign(term.polarity) : 0);
const withMinus = (text) => text.replace(/(^|[\s(])-(?=\d)/g, "$1−");

function signed(number, decimals = 3) {
  const rounded = Number(number.toFixed(decimals));
  return bySign(rounded, "−", "", "+") + Math.abs(rounded).toFixed(decimals);
}

const percent = (number, decimals = 1) => `${signed(number, decimals)}%`;
const termLink = (term, ...more) => element("a", { href: `#term=${encodeURIComponent(term.term)}` }, term.text, more);

// A word that is not in the dictionary has no page, and so is no link.
function chips(terms, note = (term) => signed(term.polarity)) {
  const chip = (term, place) => {
    const noted = [" ", element("small", {}, note(term, place))];
    const content = term.label ? termLink(term, noted) : element("span", {}, term.text, noted);
    return element("li", { class: direction(labelSign(term)) }, content);
  };
  return element("ul", { class: "chips" }, terms.map(chip));
}

// A row of a list that starts with a figure.
function figureRow(figure, sign, ...content) {
  return element("li", {}, element("span", { class: `amount ${direction(sign)}` }, figure), element("div", {}, content));
}

function headline(text, link) {
  const linked = link ? element("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, text) : text;
  return element("div", { class: "headline" }, linked);
}
