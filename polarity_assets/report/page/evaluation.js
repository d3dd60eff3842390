// Each held-out period's correlations, with their 95% intervals.

const SERIES = [
  { scorer: "dictionary", measure: "reaction", name: "reaction", marker: "circle", sign: "●", tone: "up" },
  { scorer: "starter", measure: "reaction", name: "reaction, starter alone", marker: "diamond", sign: "◆", tone: "down" },
  { scorer: "dictionary", measure: "next days", name: "next days", marker: "square", sign: "■", tone: "flat" },
];

const qualityOf = ({ scorer, measure }) =>
  data.quality.filter((row) => row.scorer === scorer && row.measure === measure && row.correlation !== null);

function qualityChart(series, place) {
  const periods = [...new Set(data.quality.map((row) => row.period))];
  const points = series.flatMap((each, at) =>
    qualityOf(each).map(({ period, correlation, low, high }) => ({
      correlation,
      low,
      high,
      y: periods.indexOf(period) + 0.24 * (at - (series.length - 1) / 2),
      shown: `${signed(correlation)} (${signed(low)} to ${signed(high)})`,
      colour: colour(each.tone),
      marker: each.marker,
    })),
  );
  const source = sourceOf(points);
  const figure = chart({ height: 40 + 52 * periods.length, y_range: range(periods.length - 0.5, -0.5) });
  const [y, color] = [field("y"), field("colour")];
  figure.segment({ x0: 0, x1: 0, y0: [-0.5], y1: [periods.length], line_color: colour("ink") });
  figure.segment({ x0: field("low"), x1: field("high"), y0: y, y1: y, line_color: color, line_width: 2, source });
  const dots = figure.scatter({ x: field("correlation"), y, marker: field("marker"), size: 10, color, source });
  addTooltip(figure, dots, [["Correlation", "@shown"]]);
  figure.xaxis.ticker = new Bokeh.BasicTicker({ desired_num_ticks: Math.ceil(place.clientWidth / 130) });
  labelTicks(figure.yaxis, [...periods.keys()], (at) => periods[at].replace(" to ", " to\n"));
  figure.ygrid.visible = false;
  figure.xgrid.grid_line_color = colour("line");
  return figure;
}

function drawEvaluation() {
  const [place, series] = [byId("quality-chart"), SERIES.filter((each) => qualityOf(each).length)];
  if (!series.length) return;
  const key = ({ sign, name, tone }) => element("span", { class: tone }, `${sign} ${name}`);
  place.before(element("p", { class: "legend" }, series.map(key)));
  return draw(place, "Correlations with their 95% intervals. The figures follow in a table.", () => qualityChart(series, place));
}
