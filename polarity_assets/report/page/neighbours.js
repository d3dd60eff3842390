// A term's extended neighbourhood (Figure 6): its neighbours on a ring, and theirs outside it.

const ROOM_FOR_OUTER_RING = 440;

function neighbourhoodNodes(term, outerCount) {
  const seen = new Set([term, ...term.neighbours]);
  const centre = { term, x: 0, y: 0, size: 20 };
  const nodes = [{ ...centre, from: centre }];
  const slice = (2 * Math.PI) / term.neighbours.length;
  const placed = (near, from, angle, radius, size) => {
    nodes.push({ term: near, from, size, x: radius * Math.sin(angle), y: radius * Math.cos(angle) });
    return nodes.at(-1);
  };
  term.neighbours.forEach((near, place) => {
    const node = placed(near, centre, place * slice, outerCount ? 0.54 : 0.9, 14);
    const outer = near.neighbours.filter((other) => !seen.has(other)).slice(0, outerCount);
    outer.forEach((other, step) => {
      seen.add(other);
      placed(other, node, (place + (step - (outer.length - 1) / 2) / outerCount) * slice, 1, 9);
    });
  });
  return nodes;
}

function drawNeighbourhood(term, place) {
  const isWide = place.clientWidth >= ROOM_FOR_OUTER_RING;
  const nodes = neighbourhoodNodes(term, isWide ? 2 : 0);
  const source = sourceOf(
    nodes.map((node) => ({
      name: node.term.term,
      polarity: signed(node.term.polarity),
      x: node.x,
      y: node.y,
      x0: node.from.x,
      y0: node.from.y,
      size: node.size,
      offset: node.size / 2 + 2,
      colour: signColour(node.term.polarity),
      marker: signMarker(node.term.polarity),
    })),
  );
  const figure = chart({
    height: isWide ? 380 : 260,
    x_range: range(-1.25, 1.25),
    y_range: range(-1.2, 1.1),
    x_axis_type: null,
    y_axis_type: null,
  });
  const at = { x: field("x"), y: field("y"), source };
  figure.segment({ x0: field("x0"), y0: field("y0"), x1: at.x, y1: at.y, source, line_color: "#c9d0d8" });
  const points = figure.scatter({ ...at, size: field("size"), marker: field("marker"), color: field("colour") });
  figure.text({
    ...at,
    ...LABEL_STYLE,
    text: field("name"),
    text_align: "center",
    text_baseline: "top",
    y_offset: field("offset"),
    background_fill_color: "white",
    background_fill_alpha: 0.85,
  });
  addTooltip(figure, points, [["Term", "@name"], ["Polarity", "@polarity"]]);
  return draw(figure, place, `The neighbourhood of “${term.term}”. The nearest terms are listed below.`);
}

// Drawn once it is in the page, since its width decides the layout.
function showNeighbourhood(term, parent) {
  const place = element("div", {});
  parent.append(
    place,
    termChips(term.neighbours, (_, rank) => (term.cosines[rank] / 100).toFixed(2)),
    quiet("▲ positive, ▼ negative. The figures are cosines."),
  );
  return drawNeighbourhood(term, place);
}
