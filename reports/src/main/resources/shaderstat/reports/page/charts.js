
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

  function seriesOptions(chart, index) {
    const series = chart.series[index];
    const ink = colour(style(series, index).variable);
    const facets = [{ scale: "x", auto: false }, { scale: "y", auto: false }];
    if (series.shape === "BARS") return { facets, fill: ink, width: 0, paths: barPaths };
    // Once the colours are used up, the next lines are dashed.
    const dash = index < PALETTE_SIZE ? [] : [6 * uPlot.pxRatio, 4 * uPlot.pxRatio];
    return { facets, stroke: ink, width: 2, dash, paths: (plot) => (series.shape === "LINE" ? linePaths(plot, chart, index) : null) };
  }

  const canvasX = (plot, x) => plot.valToPos(x, "x", true);
  const canvasY = (plot, y) => plot.valToPos(y, "y", true);

  const apartPixels = (chart) => (chart.series.length > PALETTE_SIZE ? 2.5 : 4);

  /** Where a point is drawn. Lines that are kept apart stand a few pixels from each other, so equal ones all show. */
  function place(plot, chart, index, [x, y]) {
    const shift = chart.apart ? (index - (chart.series.length - 1) / 2) * apartPixels(chart) * uPlot.pxRatio : 0;
    return [canvasX(plot, x), canvasY(plot, y) + shift];
  }

  function linePaths(plot, chart, index) {
    const stroke = new Path2D();
    for (const point of chart.series[index].points) stroke.lineTo(...place(plot, chart, index, point));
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

  function drawPoints(plot, chart, index, crowded) {
    const series = chart.series[index];
    if (series.shape === "BARS" || (series.shape === "LINE" && series.points.length > 60)) return;
    const { ctx } = plot;
    const { variable, mark } = style(series, index);
    const small = crowded || (series.shape === "LINE" && series.points.length > 20);
    const radius = (small ? 2.6 : 4) * uPlot.pxRatio;
    ctx.fillStyle = colour(variable);
    ctx.globalAlpha = crowded ? 0.65 : 0.9;
    for (const point of series.points) {
      const [x, y] = place(plot, chart, index, point);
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
    if (chart.apart) {
      const room = ((y.max - y.min) * (chart.series.length - 1) * apartPixels(chart)) / host.clientHeight;
      Object.assign(y, { min: y.min - room, max: y.max + room });
    }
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
      series: [{}, ...chart.series.map((_, index) => seriesOptions(chart, index))],
      hooks: {
        draw: [
          (plot) => {
            plot.ctx.save();
            drawGuides(plot, chart);
            chart.series.forEach((_, index) => drawPoints(plot, chart, index, points.length > 100));
            plot.ctx.restore();
          },
        ],
      },
    };
    const columns = chart.series.map((series) => [0, 1].map((axis) => series.points.map((point) => point[axis])));
    return new uPlot(options, [null, ...columns], host);
  }

  /** How far along a stretch of line, from 0 to 1, it comes nearest to a place; and how near. */
  function approach([x, y], [x0, y0], [x1, y1]) {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
    return [along, Math.hypot(x - x0 - along * dx, y - y0 - along * dy)];
  }

  /** Shows the label of the point under the mouse or the keyboard's cursor, and follows its link. */
  function explore(chart, host, currentPlot) {
    const seriesOf = new Map(chart.series.flatMap((series, index) => series.points.map((point) => [point, index])));
    const points = [...seriesOf.keys()].sort((a, b) => a[0] - b[0]);
    const bars = chart.series.some((series) => series.shape === "BARS");
    const ring = host.appendChild(page.element("div", "ring"));
    const tip = host.appendChild(page.element("div", "tip"));
    tip.role = "status";
    let chosen = -1;

    function position(point) {
      return place(currentPlot(), chart, seriesOf.get(point), point).map((pixels) => pixels / uPlot.pxRatio);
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
      const pointer = [event.clientX - box.left, event.clientY - box.top];
      let [nearest, least] = [null, REACH_PX];
      for (const series of chart.series) {
        series.points.forEach((point, i) => {
          const start = series.shape === "LINE" && i > 0 ? series.points[i - 1] : point;
          const [along, distance] = bars ? [1, Math.abs(pointer[0] - position(point)[0])] : approach(pointer, position(start), position(point));
          if (distance < least) [nearest, least] = [along < 0.5 ? start : point, distance];
        });
      }
      choose(points.indexOf(nearest));
    }

    function follow() {
      const link = points[chosen]?.[3];
      if (link) location.href = link;
    }

    choose(-1);
    // A finger cannot hover, so its first tap shows a point, and a second one opens it.
    let byFinger = false;
    host.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
    host.addEventListener("pointermove", (event) => event.pointerType === "touch" || chooseNearest(event));
    host.addEventListener("pointerleave", (event) => event.pointerType === "touch" || choose(-1));
    host.addEventListener("blur", () => choose(-1));
    host.addEventListener("click", (event) => {
      const shown = chosen;
      const box = ring.getBoundingClientRect();
      const onRing = shown >= 0 && Math.hypot(event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2) < box.width;
      if (!byFinger || !onRing) chooseNearest(event);
      if (!byFinger || chosen === shown) follow();
      else if (points[chosen]?.[3]) tip.append("\nTap again to open");
    });
    host.addEventListener("keydown", (event) => {
      const next = { ArrowRight: chosen + 1, ArrowLeft: chosen - 1, Home: 0, End: points.length - 1 }[event.key];
      if (event.key === "Enter") follow();
      if (next === undefined) return;
      event.preventDefault();
      choose(Math.min(Math.max(next, 0), points.length - 1));
    });
  }

  function start(figure, chart = page.data(figure)) {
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

  const sources = new WeakMap();
  const waiting = new IntersectionObserver(
    (entries) => {
      for (const entry of entries.filter((each) => each.isIntersecting)) {
        waiting.unobserve(entry.target);
        start(entry.target, sources.get(entry.target)());
      }
    },
    { rootMargin: "1500px" },
  );

  /** `source` gives the chart, and is called only if the figure comes near the window. */
  function startWhenSeen(figure, source) {
    sources.set(figure, source);
    waiting.observe(figure);
  }

  for (const data of document.querySelectorAll(".chart > template")) startWhenSeen(data.parentElement, () => page.data(data.parentElement));
  return { start, startWhenSeen };
})();
