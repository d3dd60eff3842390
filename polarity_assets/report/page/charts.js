// What all charts share. Bokeh draws labels on a canvas and writes tooltip values as text.

const pageStyle = getComputedStyle(document.documentElement);
const colour = (name) => pageStyle.getPropertyValue(`--${name}`).trim();
const signColour = (number) => colour(direction(number));
const signMarker = (number) => bySign(number, "inverted_triangle", "circle", "triangle");
const labelStyle = () => ({ text_font: pageStyle.fontFamily, text_font_size: "12px", text_color: colour("ink") });
const DAY = 86_400_000;
const ROOM_FOR_A_DATE = 95;
const drawn = new Map();

const field = (name) => ({ field: name });
const range = (start, end) => new Bokeh.Range1d({ start, end });

function sourceOf(rows) {
  const names = Object.keys(rows[0] ?? {});
  const columns = Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name])]));
  return new Bokeh.ColumnDataSource({ data: columns });
}

// No tools: dragging a chart must scroll the page on a phone.
function chart(options) {
  const figure = Bokeh.Plotting.figure({
    tools: [],
    toolbar_location: null,
    sizing_mode: "stretch_width",
    outline_line_color: null,
    background_fill_color: null,
    border_fill_color: null,
    ...options,
  });
  for (const axis of [...figure.xaxes, ...figure.yaxes]) {
    axis.setv({
      axis_line_color: null,
      major_tick_line_color: null,
      minor_tick_line_color: null,
      major_label_text_font: pageStyle.fontFamily,
      major_label_text_font_size: "12px",
      major_label_text_color: colour("quiet"),
    });
  }
  figure.xgrid.grid_line_color = null;
  figure.ygrid.grid_line_color = colour("line");
  return figure;
}

function addTooltip(figure, renderer, tooltips, mode = "mouse") {
  figure.add_tools(new Bokeh.HoverTool({ renderers: [renderer], tooltips, mode, attachment: "vertical" }));
}

function addRule(figure, dimension, location) {
  figure.add_layout(new Bokeh.Span({ dimension, location, line_color: colour("flat"), level: "underlay" }));
}

function labelTicks(axis, ticks, name) {
  axis.ticker = new Bokeh.FixedTicker({ ticks });
  axis.major_label_overrides = new Map(ticks.map((tick) => [tick, name(tick)]));
}

// Names the starts of months, or days where the times span too few months for that.
function labelDates(figure, times, place) {
  const days = Array.from({ length: (times.at(-1) - times[0]) / DAY + 1 }, (_, at) => times[0] + at * DAY);
  const months = days.filter((day) => new Date(day).getUTCDate() === 1);
  const [ticks, day] = months.length >= 3 ? [months, undefined] : [days, "numeric"];
  const every = Math.ceil(ticks.length / Math.max(1, Math.floor(place.clientWidth / ROOM_FOR_A_DATE) - 1));
  const format = new Intl.DateTimeFormat(day ? "en-GB" : "en", { day, month: "short", year: "numeric", timeZone: "UTC" });
  labelTicks(figure.xaxis, ticks.filter((_, at) => at % every === 0), format.format);
}

function erase(place) {
  drawn.get(place)?.view.then((view) => view.remove());
  drawn.delete(place);
}

// `makeFigure` is kept, since a canvas has to be drawn again in another theme's colours.
function draw(place, description, makeFigure) {
  for (const old of drawn.keys()) if (old === place || !old.isConnected) erase(old);
  place.setAttribute("role", "img");
  place.setAttribute("aria-label", description);
  const view = Bokeh.Plotting.show(makeFigure(), place);
  drawn.set(place, { view, again: () => draw(place, description, makeFigure) });
  return view;
}

function drawAllAgain() {
  return Promise.all([...drawn].filter(([place]) => place.offsetParent).map(([, { again }]) => again()));
}
