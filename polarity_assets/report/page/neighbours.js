// A word's extended neighbourhood (Figure 6): its nearest words on a ring, and theirs outside it.

const ROOM_FOR_OUTER_RING = 480;
const OUTER_WORDS = 2;

const nearestTo = (word) => word.neighbours.map((number) => words[number]);
const hasNeighbours = (term) => wordsByKey.get(term.term)?.neighbours.length > 0;

function neighbourhoodNodes(word, outerCount) {
  const nearest = nearestTo(word);
  const seen = new Set([word, ...nearest]);
  const centre = { word, x: 0, y: 0, size: 20 };
  const nodes = [{ ...centre, from: centre }];
  const slice = (2 * Math.PI) / nearest.length;
  const placed = (near, from, angle, radius, size) => {
    nodes.push({ word: near, from, size, x: radius * Math.sin(angle), y: radius * Math.cos(angle) });
    return nodes.at(-1);
  };
  nearest.forEach((near, place) => {
    const node = placed(near, centre, place * slice, outerCount ? 0.54 : 0.9, 14);
    const outer = nearestTo(near).filter((other) => !seen.has(other)).slice(0, outerCount);
    outer.forEach((other, step) => {
      seen.add(other);
      placed(other, node, (place + (step - (outer.length - 1) / 2) / outerCount) * slice, 1, 9);
    });
  });
  return nodes;
}

function neighbourhoodChart(word, isWide) {
  const source = sourceOf(
    neighbourhoodNodes(word, isWide ? OUTER_WORDS : 0).map(({ word, x, y, from, size }) => {
      const term = termFor(word.word);
      return {
        text: term.text,
        polarity: term.label ? signed(term.polarity) : "none: not in the dictionary",
        x,
        y,
        x0: from.x,
        y0: from.y,
        size: labelSign(term) ? size : size * 0.7,
        offset: size / 2 + 2,
        colour: signColour(labelSign(term)),
        marker: signMarker(labelSign(term)),
      };
    }),
  );
  const figure = chart({
    height: isWide ? 380 : 240,
    x_range: range(-1.3, 1.3),
    y_range: range(-1.2, 1.1),
    x_axis_type: null,
    y_axis_type: null,
  });
  const at = { x: field("x"), y: field("y"), source };
  figure.segment({ x0: field("x0"), y0: field("y0"), x1: at.x, y1: at.y, source, line_color: colour("rule") });
  const points = figure.scatter({ ...at, size: field("size"), marker: field("marker"), color: field("colour") });
  figure.text({
    ...at,
    ...labelStyle(),
    text: field("text"),
    text_align: "center",
    text_baseline: "top",
    y_offset: field("offset"),
    background_fill_color: colour("card"),
    background_fill_alpha: 0.85,
  });
  addTooltip(figure, points, [["Word", "@text"], ["Polarity", "@polarity"]]);
  return figure;
}

// `parent` must be in the page, since its width decides the layout.
function showNeighbourhood(term, parent) {
  const [word, place] = [wordsByKey.get(term.term), element("div", {})];
  const isWide = parent.clientWidth >= ROOM_FOR_OUTER_RING;
  parent.append(
    place,
    chips(nearestTo(word).map((near) => termFor(near.word)), (_, rank) => (word.cosines[rank] / 100).toFixed(2)),
    quiet(
      "The nearest words of this news and dictionary, with their cosines. ▲ positive, ▼ negative, ● neutral or not a term.",
      isWide && ` Outside each are the ${OUTER_WORDS} nearest to it that are not drawn already.`,
    ),
  );
  const description = `The neighbourhood of “${term.text}”. The nearest words are listed below.`;
  return draw(place, description, () => neighbourhoodChart(word, isWide));
}
