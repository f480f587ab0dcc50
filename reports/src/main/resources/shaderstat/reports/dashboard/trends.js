
// Makes a page's charts from its figures (see TrendCharts), in which "NaN" stands for none.
const trends = (() => {
  "use strict";

  const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
  const signed = new Intl.NumberFormat("en", { maximumFractionDigits: 6, signDisplay: "exceptZero" });
  const percent = (value) => `${value < 0 ? "-" : "+"}${Number.isFinite(value) ? Math.abs(value).toFixed(2) : "inf"}%`;
  const Y_LABELS = { PERCENT: "% since first run", AMOUNT: "change since first run", SHADERS: "shaders" };

  function step(before, after) {
    const size = before === after ? "" : ` (${percent(((after - before) / Math.abs(before)) * 100)})`;
    return `${grouped.format(before)} → ${grouped.format(after)}${size}`;
  }

  /** The address of a night's report on a statistic, with more parameters if they are given. */
  function report(axis, night, parameters) {
    if (!axis.reports[night]) return null;
    const [file, place] = axis.reports[night].split("#");
    const all = new URLSearchParams(place);
    for (const [key, value] of Object.entries(parameters)) if (value) all.set(key, value);
    return `${file}#${all}`;
  }

  const caption = (axis, night) => [axis.captions[night], axis.commits[night]].filter(Boolean).join(" · ");

  /** A chart as charts.js takes it. */
  function chart(axis, yLabel, series, markers) {
    return {
      x: { label: axis.byTime ? "" : "run", scale: axis.byTime ? "TIME" : "LINEAR", ticks: [] },
      y: { label: yLabel, scale: "LINEAR", ticks: [] },
      series: series.map((each) => ({ ...each, shape: "LINE", tone: "plain" })),
      markers,
      apart: true,
    };
  }

  function describe(plot, line, night) {
    const [y, before] = [line.y[night], line.before[night]];
    if (plot.unit === "SHADERS") return `${grouped.format(y)} ${y === 1 ? "shader" : "shaders"}`;
    if (before === "NaN") return night ? "Nothing in common with earlier runs" : "The first run";
    return `${plot.unit === "PERCENT" ? percent(y) : signed.format(y)} since the first run\n${step(before, before + line.delta[night])}`;
  }

  function points(plot, line, axis, named) {
    return (line?.y ?? []).flatMap((y, night) => {
      const label = [named && axis.track, caption(axis, night), describe(plot, line, night), axis.corpus[night] && `Corpus: ${axis.corpus[night]}`];
      return y === "NaN" ? [] : [[axis.x[night], y, label.filter(Boolean).join("\n"), report(axis, night, { stat: plot.statistic })]];
    });
  }

  async function show(packed) {
    const { axes, plots } = await unpack(packed);
    for (const [id, plot] of Object.entries(plots)) {
      charts.startWhenSeen(document.getElementById(id), () => {
        const series = axes.map((axis, i) => ({ name: axis.track, points: points(plot, plot.lines[i], axis, axes.length > 1) }));
        return chart(axes[0], Y_LABELS[plot.unit], series, plot.markers);
      });
    }
  }

  /** An address may name a chart that is folded away. */
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    const folded = target?.closest("details:not([open])");
    if (!folded) return;
    folded.open = true;
    target.scrollIntoView();
  }

  const data = document.getElementById("chart-data");
  if (data) show(data.content.textContent);
  addEventListener("hashchange", reveal);
  reveal();

  return { chart, caption, report, step, grouped };
})();
