// The figures that take no input: membership functions, and two neighbourhoods as examples.

const ROOM_FOR_A_LABEL = 58;

function membershipChart({ labels, low, high }, place) {
  const step = (high - low) / (labels.length - 1);
  const peaks = labels.map((_, at) => low + at * step);
  // On a narrow screen every other label is raised, so that they do not overlap.
  const isCrowded = place.clientWidth / labels.length < ROOM_FOR_A_LABEL;
  const figure = chart({
    height: 230,
    x_range: range(low - step * 0.9, high + step * 0.9),
    y_range: range(0, isCrowded ? 2 : 1.5),
  });
  const colours = peaks.map((peak) => (low < 0 ? signColour(peak) : colour("quiet")));
  figure.patches({
    xs: peaks.map((peak) => [Math.max(low, peak - step), peak, Math.min(high, peak + step)]),
    ys: peaks.map(() => [0, 1, 0]),
    fill_color: colours,
    fill_alpha: peaks.map((peak) => 0.1 + 0.35 * Math.abs(peak)),
    line_color: colours,
  });
  figure.text({
    ...labelStyle(),
    x: peaks,
    y: peaks.map((_, at) => (isCrowded && at % 2 ? 1.6 : 1.04)),
    text: labels.map((label) => label.replaceAll(" ", "\n")),
    text_font_size: "11px",
    text_align: "center",
    text_line_height: 1,
  });
  figure.xaxis.ticker = new Bokeh.FixedTicker({ ticks: peaks.filter((_, at) => !isCrowded || at % 2 === 0) });
  figure.yaxis.ticker = new Bokeh.FixedTicker({ ticks: [0, 0.5, 1] });
  figure.ygrid.visible = false;
  return figure;
}

function drawMemberships(name) {
  const [set, place] = [data.labels[name], byId(`${name}-memberships`)];
  const description = `Triangles that peak at even steps from ${set.low} to ${set.high}: ${set.labels.join(", ")}.`;
  return draw(place, description, () => membershipChart(set, place));
}

// The words of each sign that carry most polarity through the corpus, so that the examples are familiar.
function showExampleNeighbourhoods() {
  const weight = (term) => term.polarity ** 2 * Math.log1p(term.documents);
  const terms = dictionary.filter((term) => hasNeighbours(term) && !term.reports_move).sort((a, b) => weight(b) - weight(a));
  const examples = [1, -1].map((sign) => terms.find((term) => labelSign(term) === sign)).filter(Boolean);
  const cards = examples.map((term) => element("div", { class: "card" }, element("h3", {}, termLink(term))));
  byId("example-neighbourhoods").append(...(cards.length ? cards : [quiet("No word with a clear polarity has a vector yet.")]));
  return Promise.all(examples.map((term, at) => showNeighbourhood(term, cards[at])));
}
