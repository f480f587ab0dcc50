
// Draws each `.chart` with uPlot once it is on screen. A point is [x, y, label, link].
const charts = (() => {
  "use strict";

  const PALETTE_SIZE = 6;
  const REACH_PX = 24;
  const MARKER_ROW_PX = 14;
  const FONT = "12px system-ui, 'Liberation Sans', sans-serif";
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });

  // In uPlot's form: the least step, the label, and the label where the year or the day rolls over.
  const TIME_LABELS = [
    [28 * 86400, "{MMM}", "\n{YYYY}", null, null, null, null, null, 1],
    [86400, "{D} {MMM}", "\n{YYYY}", null, null, null, null, null, 1],
    [60, "{HH}:{mm}", "\n{D} {MMM} {YYYY}", null, "\n{D} {MMM}", null, null, null, 1],
    [0.001, "{HH}:{mm}:{ss}", "\n{D} {MMM} {YYYY}", null, "\n{D} {MMM}", null, null, null, 1],
  ];

  // Series differ in shape as well as in colour. An outline is a polygon around the origin; none is a circle.
  const MARKS = [
    { glyph: "●" },
    { glyph: "▲", outline: [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]] },
    { glyph: "■", outline: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]] },
    { glyph: "◆", outline: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]] },
  ];

  function style(series, index) {
    if (series.tone === "plain") return { variable: `--series-${index % PALETTE_SIZE}`, mark: MARKS[index % MARKS.length] };
    return { variable: `--${series.tone}`, mark: MARKS[series.tone === "worse" ? 1 : 0] };
  }

  /** A canvas cannot read a style variable, so an element resolves it for the current theme. */
  function colour(variable) {
    const probe = document.body.appendChild(page.element("i"));
    probe.style.color = `var(${variable})`;
    const resolved = getComputedStyle(probe).color;
    probe.remove();
    return resolved;
  }

  function scale(axis, values, fromZero) {
    if (axis.ticks.length) return { time: false, min: 0, max: axis.ticks.length - 1 };
    let min = values.reduce((a, b) => Math.min(a, b), fromZero ? 0 : (values[0] ?? 0));
    let max = values.reduce((a, b) => Math.max(a, b), min);
    if (axis.scale === "LOG" && min >= 0 && max > 30 * Math.max(min, 1)) {
      return { time: false, distr: 4, min: min ? min / 1.3 : -0.2, max: max * 1.3 };
    }
    const time = axis.scale === "TIME";
    const margin = (max - min) * 0.05 || (time ? 86400 : Math.abs(max) * 0.05 || 1);
    return { time, min: fromZero && min === 0 ? 0 : min - margin, max: max + margin };
  }

  function logSplits(min, max) {
    const steps = max / Math.max(min, 1) > 2000 ? [1] : [1, 2, 5];
    const splits = [0];
    for (let decade = 1; decade <= max; decade *= 10) splits.push(...steps.map((step) => step * decade));
    return splits.filter((split) => split >= min && split <= max);
  }

  function axisOptions(key, axis, range, values, length) {
    const line = { stroke: colour("--line"), width: 1 };
    const options = { scale: key, stroke: colour("--muted"), font: FONT, labelFont: FONT, grid: line, ticks: { ...line, size: 4 } };
    if (axis.label) Object.assign(options, { label: axis.label, labelSize: 20 });
    options.size = key === "y" ? 58 : range.time ? 44 : 28;
    if (axis.ticks.length) {
      // Where labels must be skipped, the middle one, a histogram's zero, stays.
      const every = Math.ceil((axis.ticks.length * 28) / length);
      const middle = (axis.ticks.length - 1) >> 1;
      options.splits = () => axis.ticks.map((_, position) => position).filter((position) => (position - middle) % every === 0);
      options.values = (_, splits) => splits.map((position) => axis.ticks[position]);
    } else if (range.time) {
      options.space = 80;
      options.values = TIME_LABELS;
    } else {
      options.values = (_, splits) => splits.map((split) => compact.format(split));
      if (range.distr) {
        options.splits = (_, __, min, max) => logSplits(min, max);
        options.filter = (_, splits) => splits;
      } else if (values.every(Number.isInteger)) {
        options.incrs = Array.from({ length: 45 }, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3));
      }
    }
    return options;
  }

  function seriesOptions(series, index) {
    const ink = colour(style(series, index).variable);
    const facets = [{ scale: "x", auto: false }, { scale: "y", auto: false }];
    if (series.shape === "BARS") return { facets, fill: ink, width: 0, paths: barPaths };
    return { facets, stroke: ink, width: 2, paths: series.shape === "LINE" ? linePaths : () => null };
  }

  const canvasX = (plot, x) => plot.valToPos(x, "x", true);
  const canvasY = (plot, y) => plot.valToPos(y, "y", true);

  function linePaths(plot, index) {
    const [xs, ys] = plot.data[index];
    const stroke = new Path2D();
    xs.forEach((x, i) => stroke.lineTo(canvasX(plot, x), canvasY(plot, ys[i])));
    return { stroke, clip: frame(plot) };
  }

  function barPaths(plot, index) {
    const [xs, ys] = plot.data[index];
    const width = (canvasX(plot, 1) - canvasX(plot, 0)) * 0.86;
    const fill = new Path2D();
    xs.forEach((x, i) => {
      // One shader among thousands must still show.
      const height = ys[i] && Math.max(canvasY(plot, 0) - canvasY(plot, ys[i]), 2 * uPlot.pxRatio);
      fill.rect(canvasX(plot, x) - width / 2, canvasY(plot, 0) - height, width, height);
    });
    return { fill, clip: frame(plot) };
  }

  function frame({ bbox }) {
    const path = new Path2D();
    path.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    return path;
  }

  function drawGuides(plot, chart) {
    const { ctx, bbox } = plot;
    ctx.strokeStyle = ctx.fillStyle = colour("--muted");
    ctx.lineWidth = uPlot.pxRatio;
    ctx.setLineDash([4 * uPlot.pxRatio, 4 * uPlot.pxRatio]);
    ctx.textAlign = "center";
    ctx.textBaseline = "bottom";
    ctx.beginPath();
    if (chart.diagonal) {
      for (const end of [plot.scales.x.min, plot.scales.x.max]) ctx.lineTo(canvasX(plot, end), canvasY(plot, end));
    }
    // Labels stand above the plot, each in the lower of two rows that has room for it.
    const rowEnds = [-Infinity, -Infinity];
    for (const [x, label] of [...chart.markers].sort((a, b) => a[0] - b[0])) {
      const at = canvasX(plot, x);
      ctx.moveTo(at, bbox.top);
      ctx.lineTo(at, bbox.top + bbox.height);
      const half = ctx.measureText(label).width / 2 + 3 * uPlot.pxRatio;
      const centre = Math.min(at, ctx.canvas.width - half);
      const row = rowEnds.findIndex((end) => end < centre - half);
      if (row >= 0) {
        ctx.fillText(label, centre, bbox.top - (2 + row * MARKER_ROW_PX) * uPlot.pxRatio);
        rowEnds[row] = centre + half;
      }
    }
    ctx.stroke();
  }

  function drawPoints(plot, series, index, crowded) {
    if (series.shape === "BARS" || (series.shape === "LINE" && series.points.length > 60)) return;
    const { ctx } = plot;
    const { variable, mark } = style(series, index);
    const small = crowded || (series.shape === "LINE" && series.points.length > 20);
    const radius = (small ? 2.6 : 4) * uPlot.pxRatio;
    ctx.fillStyle = colour(variable);
    ctx.globalAlpha = crowded ? 0.65 : 0.9;
    for (const point of series.points) {
      const [x, y] = [canvasX(plot, point[0]), canvasY(plot, point[1])];
      ctx.beginPath();
      if (mark.outline) mark.outline.forEach(([dx, dy]) => ctx.lineTo(x + dx * radius, y + dy * radius));
      else ctx.arc(x, y, radius, 0, 2 * Math.PI);
      ctx.fill();
    }
  }

  function build(chart, host) {
    const points = chart.series.flatMap((series) => series.points);
    const [xs, ys] = [0, 1].map((axis) => points.flatMap((point) => (chart.diagonal ? point.slice(0, 2) : point[axis])));
    const x = scale(chart.x, xs.concat(chart.markers.map((marker) => marker[0])), false);
    const y = scale(chart.y, ys, chart.series.some((series) => series.shape === "BARS"));
    const fixed = ({ min, max, ...rest }) => ({ ...rest, auto: false, range: () => [min, max] });
    const options = {
      mode: 2,
      width: host.clientWidth,
      height: host.clientHeight,
      padding: [chart.markers.length ? 2 * MARKER_ROW_PX + 2 : 8, 18, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
      scales: { x: fixed(x), y: fixed(y) },
      axes: [axisOptions("x", chart.x, x, xs, host.clientWidth - 96), axisOptions("y", chart.y, y, ys, host.clientHeight)],
      series: [{}, ...chart.series.map(seriesOptions)],
      hooks: {
        draw: [
          (plot) => {
            plot.ctx.save();
            drawGuides(plot, chart);
            chart.series.forEach((series, index) => drawPoints(plot, series, index, points.length > 100));
            plot.ctx.restore();
          },
        ],
      },
    };
    const columns = chart.series.map((series) => [0, 1].map((axis) => series.points.map((point) => point[axis])));
    return new uPlot(options, [null, ...columns], host);
  }

  /** Shows the label of the point under the mouse or the keyboard's cursor, and follows its link. */
  function explore(chart, host, currentPlot) {
    const points = chart.series.flatMap((series) => series.points).sort((a, b) => a[0] - b[0]);
    const bars = chart.series.some((series) => series.shape === "BARS");
    const ring = host.appendChild(page.element("div", "ring"));
    const tip = host.appendChild(page.element("div", "tip"));
    tip.role = "status";
    let chosen = -1;

    function position(point) {
      const plot = currentPlot();
      return [canvasX(plot, point[0]) / uPlot.pxRatio, canvasY(plot, point[1]) / uPlot.pxRatio];
    }

    function choose(index) {
      chosen = index;
      ring.hidden = tip.hidden = index < 0;
      host.style.cursor = points[index]?.[3] ? "pointer" : "";
      if (index < 0) return;
      const [x, y] = position(points[index]);
      tip.textContent = points[index][2];
      Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
      tip.style.left = `${Math.max(0, Math.min(x - tip.offsetWidth / 2, host.clientWidth - tip.offsetWidth))}px`;
      tip.style.top = `${y - tip.offsetHeight - 12}px`;
    }

    function chooseNearest(event) {
      const box = host.getBoundingClientRect();
      let [nearest, least] = [-1, REACH_PX];
      points.forEach((point, index) => {
        const [x, y] = position(point);
        const distance = Math.hypot(event.clientX - box.left - x, bars ? 0 : event.clientY - box.top - y);
        if (distance < least) [nearest, least] = [index, distance];
      });
      choose(nearest);
    }

    function follow() {
      const link = points[chosen]?.[3];
      if (link) location.href = link;
    }

    choose(-1);
    host.addEventListener("pointermove", chooseNearest);
    host.addEventListener("click", (event) => {
      chooseNearest(event);
      follow();
    });
    for (const leaving of ["pointerleave", "blur"]) host.addEventListener(leaving, () => choose(-1));
    host.addEventListener("keydown", (event) => {
      const next = { ArrowRight: chosen + 1, ArrowLeft: chosen - 1, Home: 0, End: points.length - 1 }[event.key];
      if (event.key === "Enter") follow();
      if (next === undefined) return;
      event.preventDefault();
      choose(Math.min(Math.max(next, 0), points.length - 1));
    });
  }

  function start(figure) {
    const chart = page.data(figure);
    const host = figure.querySelector(".plot");
    if (chart.series.length > 1) {
      chart.series.forEach((series, index) => {
        const { variable, mark } = style(series, index);
        const glyph = page.element("span", "", `${series.shape === "BARS" ? "■" : mark.glyph} `);
        glyph.style.color = `var(${variable})`;
        figure.querySelector(".legend").appendChild(page.element("li")).append(glyph, series.name);
      });
    }
    let plot;
    function redraw() {
      plot?.destroy();
      plot = host.clientWidth ? build(chart, host) : undefined;
    }
    new ResizeObserver(redraw).observe(host);
    addEventListener("themechange", redraw);
    explore(chart, host, () => plot);
  }

  const waiting = new IntersectionObserver(
    (entries) => {
      for (const entry of entries.filter((each) => each.isIntersecting)) {
        waiting.unobserve(entry.target);
        start(entry.target);
      }
    },
    { rootMargin: "1500px" },
  );
  for (const figure of document.querySelectorAll(".chart")) waiting.observe(figure);
  return { start };
})();
