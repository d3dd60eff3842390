// A stock's prices, with the moves that crossed a threshold and their headlines (Figure 7).

const stocks = rowsOf(data.stocks);
const moves = rowsOf(data.moves);
const TOOLTIP_CHARACTERS = 90;

function priceChart(stock, shown) {
  const times = runningTotals(stock.days).map((day) => day * DAY);
  const closes = runningTotals(stock.steps).map((level) => Math.exp(level * data.price_step));
  const figure = chart({ height: 320, x_axis_type: "datetime" });
  figure.line({ x: times, y: closes, line_color: colour("flat"), line_width: 1.5 });
  labelDates(figure, times, byId("price-chart"));
  if (!shown.length) return figure;
  const source = sourceOf(
    shown.map(({ headline, end_on, bin, move }) => ({
      time: Date.parse(end_on),
      close: closes[times.indexOf(Date.parse(end_on))],
      size: Math.min(18, 7 + Math.abs(bin)),
      colour: signColour(bin),
      marker: signMarker(bin),
      move: `${percent(move)} by ${end_on}`,
      text: headline.slice(0, TOOLTIP_CHARACTERS) + (headline.length > TOOLTIP_CHARACTERS ? "…" : ""),
    })),
  );
  const points = figure.scatter({
    x: field("time"),
    y: field("close"),
    size: field("size"),
    marker: field("marker"),
    fill_color: field("colour"),
    line_color: colour("card"),
    source,
  });
  addTooltip(figure, points, [["Move", "@move"], ["News", "@text"]]);
  return figure;
}

function moveRow(row) {
  const others = row.items > 1 && ` · and ${counted(row.items - 1, "other item")}`;
  const amount = `${bySign(row.bin, "▼", "", "▲")} ${Math.abs(row.move).toFixed(1)}%`;
  const detail = quiet(`${row.date} · window closed ${row.end_on}`, others);
  return figureRow(amount, row.bin, headline(row.headline, row.link), detail);
}

function showStock() {
  const ticker = chosen("stock") || stocks[0]?.ticker;
  const stock = stocks.find((each) => each.ticker === ticker);
  byId("stock").value = ticker;
  if (!stock) {
    erase(byId("price-chart"));
    const asking = [`${ticker} is not charted in this file. `, code(`polarity report --stock ${ticker}`), " adds it, if it has prices."];
    return fill(byId("moves"), quiet(ticker ? asking : "No stock has both news and prices in these months."));
  }
  const shown = moves.filter((move) => move.ticker === ticker && Math.abs(move.bin) >= Number(byId("threshold").value));
  fill(byId("moves"), shown.length ? element("ol", { class: "news" }, shown.map(moveRow)) : quiet("No news came with such a move."));
  return draw(byId("price-chart"), `The price of ${ticker}. Its moves are listed below.`, () => priceChart(stock, shown));
}

function startPrices() {
  const name = (stock) => (stock.name ? `${stock.name} (${stock.ticker})` : stock.ticker);
  const byName = stocks.toSorted((a, b) => name(a).localeCompare(name(b), "en"));
  fill(byId("stock"), byName.map((stock) => element("option", { value: stock.ticker }, name(stock))));
  for (const id of ["stock", "threshold"]) bind(id);
  watch(["stock", "threshold"], showStock);
}
