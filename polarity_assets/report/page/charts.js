// What all charts share. Bokeh draws labels on a canvas and writes tooltip values as text.

const pageStyle = getComputedStyle(document.documentElement);
const colour = (name) => pageStyle.getPropertyValue(`--${name}`).trim();
const signColour = (number) => colour(direction(number));
const signMarker = (number) => bySign(number, "inverted_triangle", "circle", "triangle");
const LABEL_STYLE = { text_font: pageStyle.fontFamily, text_font_size: "12px", text_color: colour("ink") };
const DAY = 86_400_000;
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

// A chart drawn in a place that already had one, or whose place is gone, frees the old one.
async function draw(figure, place, description) {
  for (const [old, view] of drawn) {
    if (old === place || !old.isConnected) {
      drawn.delete(old);
      view.then((shown) => shown.remove());
    }
  }
  place.setAttribute("role", "img");
  place.setAttribute("aria-label", description);
  drawn.set(place, Bokeh.Plotting.show(figure, place));
  await drawn.get(place);
}

function labelMonths(figure, months, place) {
  const every = Math.ceil(months.length / Math.max(1, Math.floor(place.clientWidth / 90)));
  const ticks = months.filter((_, at) => at % every === 0).map(Date.parse);
  const name = (time) => new Date(time).toLocaleString("en", { month: "short", year: "numeric", timeZone: "UTC" });
  figure.xaxis.ticker = new Bokeh.FixedTicker({ ticks });
  figure.xaxis.major_label_overrides = new Map(ticks.map((time) => [time, name(time)]));
}
