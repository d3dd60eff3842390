// A term's event study, and its polarity month by month.

const FEWEST_MONTHS_CHARTED = 3;

function studyChart(days) {
  const source = sourceOf(days);
  const figure = chart({ height: 210 });
  const [x, color] = [field("day"), signColour(days.at(-1).mean)];
  figure.varea({ x, y1: field("low"), y2: field("high"), fill_color: color, fill_alpha: 0.18, source });
  const line = figure.line({ x, y: field("mean"), line_color: color, line_width: 2.5, source });
  addRule(figure, "width", 0);
  addRule(figure, "height", 0);
  labelTicks(figure.xaxis, data.study_days.filter((day) => day % 5 === 0), (day) => (day ? signed(day, 0) : "news"));
  figure.yaxis.ticker = figure.ygrid.ticker = new Bokeh.BasicTicker({ desired_num_ticks: 4 });
  figure.yaxis.formatter = new Bokeh.PrintfTickFormatter({ format: "%g%%" });
  addTooltip(figure, line, [["Session", "@day"], ["Cumulative", "@shown"]], "vline");
  return figure;
}

function showStudy(term, parent) {
  if (!term.events) return parent.append(quiet(`It has fewer than ${data.fewest_events} events with prices around them.`));
  const [sums, margins] = [runningTotals(term.returns), runningTotals(term.margins)];
  const days = data.study_days.map((day, at) => {
    const [mean, low, high] = [0, -1, 1].map((side) => (sums[at] + side * margins[at]) / 100);
    return { day, mean, low, high, shown: `${percent(mean, 2)} (${percent(low, 2)} to ${percent(high, 2)})` };
  });
  const place = element("div", { id: "study" });
  parent.append(
    place,
    quiet(`Mean cumulative abnormal return over the sessions around ${counted(term.events, "event")}, with its 95% interval.`),
  );
  const description = `Cumulative abnormal return by session: ${days.map(({ day, shown }) => `${day}: ${shown}`).join(", ")}.`;
  return draw(place, description, () => studyChart(days));
}

function historyChart(months, place) {
  const source = sourceOf(months);
  const values = [0, ...months.map(({ polarity }) => polarity).filter(isFinite)];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = 0.12 * (most - least) || 0.1;
  const figure = chart({ height: 170, x_axis_type: "datetime", y_range: range(least - margin, most + margin) });
  const at = { x: field("time"), y: field("polarity"), source };
  const line = figure.line({ ...at, line_color: colour("ink"), line_width: 1.5 });
  figure.scatter({ ...at, size: 5, color: colour("ink") });
  addRule(figure, "width", 0);
  labelDates(figure, months.map(({ time }) => time), place);
  figure.yaxis.ticker = figure.ygrid.ticker = new Bokeh.BasicTicker({ desired_num_ticks: 3 });
  addTooltip(figure, line, [["Month", "@month"], ["Polarity", "@shown"]], "vline");
  return figure;
}

function showHistory(term, parent) {
  const months = data.months.map((month, at) => {
    const polarity = (term.history[at] ?? NaN) / 1000;
    return { month, polarity, time: Date.parse(month), shown: isNaN(polarity) ? "not in the dictionary" : signed(polarity) };
  });
  const listed = `${months.map(({ month, shown }) => `${month}: ${shown}`).join(", ")}.`;
  if (months.length < FEWEST_MONTHS_CHARTED) {
    const advice = [code("polarity build --every-month"), " makes every month's dictionary, for a chart."];
    return parent.append(element("p", { id: "history" }, listed), quiet(advice));
  }
  const place = element("div", { id: "history" });
  const cut = months.length === data.limits.history_months && ` These are the last ${months.length} months.`;
  parent.append(place, quiet("Its polarity in each month's dictionary, as known at the end of that month.", cut));
  return draw(place, listed, () => historyChart(months, place));
}
