// A stock's prices, with the moves that crossed a threshold and their headlines (Figure 7).

const stocks = rowsOf(data.stocks);
const moves = rowsOf(data.moves).map((move) => ({ ...move, headline: headlines[move.headline] }));
const TOOLTIP_CHARACTERS = 90;

function drawPrices(stock, shown) {
  const times = runningTotals(stock.days).map((day) => day * DAY);
  const figure = chart({ height: 320, x_axis_type: "datetime" });
  figure.line({ x: times, y: stock.closes, line_color: colour("flat"), line_width: 1.5 });
  labelMonths(figure, data.months.filter((month) => Date.parse(month) >= times[0]), byId("price-chart"));
  if (shown.length) {
    const source = sourceOf(
      shown.map(({ headline, end_on, bin }) => ({
        time: Date.parse(end_on),
        close: stock.closes[times.indexOf(Date.parse(end_on))],
        size: Math.min(18, 7 + Math.abs(bin)),
        colour: signColour(bin),
        marker: signMarker(bin),
        move: `${signed(headline.percent, 1)}% by ${end_on}`,
        text: headline.text.slice(0, TOOLTIP_CHARACTERS) + (headline.text.length > TOOLTIP_CHARACTERS ? "…" : ""),
      })),
    );
    const points = figure.scatter({
      x: field("time"),
      y: field("close"),
      size: field("size"),
      marker: field("marker"),
      fill_color: field("colour"),
      line_color: "white",
      source,
    });
    addTooltip(figure, points, [["Move", "@move"], ["News", "@text"]]);
  }
  return draw(figure, byId("price-chart"), `The price of ${stock.ticker}. Its moves are listed below.`);
}

function moveItem({ headline, end_on, bin, items }) {
  const others = items > 1 ? ` · and ${counted(items - 1, "other item")}` : "";
  const amount = `${bySign(bin, "▼", "", "▲")} ${Math.abs(headline.percent).toFixed(1)}%`;
  return newsItem(headline, bin, amount, `${headline.date} · window closed ${end_on}${others}`);
}

function showStock() {
  const stock = stocks[byId("stock").selectedIndex];
  const shown = moves
    .filter((move) => move.ticker === stock.ticker && Math.abs(move.bin) >= Number(byId("threshold").value))
    .sort((a, b) => Math.abs(b.headline.percent) - Math.abs(a.headline.percent));
  byId("moves").replaceChildren(
    shown.length ? element("ol", { class: "news" }, shown.map(moveItem)) : quiet("No news came with such a move."),
  );
  return drawPrices(stock, shown);
}

function startPrices() {
  if (!stocks.length) return byId("moves").append(quiet("No stock has both news and prices in these months."));
  const name = (stock) => (stock.name ? `${stock.name} (${stock.ticker})` : stock.ticker);
  byId("stock").append(...stocks.map((stock) => element("option", {}, name(stock))));
  for (const id of ["stock", "threshold"]) byId(id).addEventListener("input", showStock);
  return showStock();
}
