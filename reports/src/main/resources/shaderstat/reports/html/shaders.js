
// The list of affected shaders and its scatter plot. Both show a `view`: the parameters of the page's address.
const shaderList = (() => {
  "use strict";

  const ROWS_A_PAGE = 20;
  const OTHERS_SHOWN = 3;
  /** Points within this many steps of a doubling, on both axes, are drawn as one. */
  const POINTS_AN_OCTAVE = 24;
  const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
  const signed = new Intl.NumberFormat("en", { maximumFractionDigits: 6, signDisplay: "exceptZero" });
  const twoDecimals = new Intl.NumberFormat("en", {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    roundingMode: "halfEven",
    signDisplay: "always",
    useGrouping: false,
  });
  const percentText = (percent) => `${twoDecimals.format(percent).replace("∞", "inf")}%`;
  const stageOf = (name) => name.slice(name.lastIndexOf("/") + 1);

  /** A shader's name without its defines. */
  function fileOf(name, appLength) {
    const defines = name.indexOf("@", appLength);
    return defines < 0 ? name : `${name.slice(0, defines)}@ /${stageOf(name)}`;
  }

  /** What a statistic did in one shader. There is no statistic where only code changed. */
  function change(statistic, shader) {
    const before = statistic?.before[shader] ?? null;
    const delta = statistic?.delta[shader] ?? 0;
    const tone = !delta ? "muted" : statistic.better === "NEITHER" ? "plain" : delta > 0 === (statistic.better === "HIGHER") ? "better" : "worse";
    const percent = delta && (delta / Math.abs(before)) * 100;
    return { shader, statistic, before, after: before === null ? null : before + delta, delta, percent, tone };
  }

  function steepestFirst(a, b) {
    return page.compare(Math.abs(b.percent), Math.abs(a.percent)) || Math.abs(b.delta) - Math.abs(a.delta);
  }

  function addFigures(row, shown, withDelta) {
    const add = (text, tone) => (row.appendChild(page.element("td", tone, text)).dataset.value = "");
    for (const value of [shown.before, shown.after]) add(value === null ? "" : figure.format(value));
    if (withDelta) add(shown.delta ? signed.format(shown.delta) : "·", shown.tone);
    add(shown.delta ? percentText(shown.percent) : "·", shown.tone);
  }

  function otherChanges(changes) {
    const cell = page.element("td");
    for (const other of changes.sort(steepestFirst).slice(0, OTHERS_SHOWN)) {
      cell.appendChild(page.element("span", "", `${other.statistic.name} `)).append(page.element("span", other.tone, percentText(other.percent)));
    }
    if (changes.length > OTHERS_SHOWN) cell.append(page.element("span", "", `+${changes.length - OTHERS_SHOWN}`));
    return cell;
  }

  /** The row that opens under a shader: all its figures, and where to learn why they moved. */
  function details(changes, why) {
    const row = page.element("tr", "opened");
    const cell = Object.assign(row.insertCell(), { colSpan: 6 });
    const box = cell.appendChild(page.element("div", "why"));
    const table = box.appendChild(page.element("div", "card")).appendChild(page.element("table"));
    const headings = table.createTHead().insertRow();
    ["Statistic", "Before", "After", "Change"].forEach((text, i) => headings.append(page.element("th", i ? "figure" : "", text)));
    const body = table.createTBody();
    for (const each of changes.filter((one) => one.before !== null).sort((a, b) => !a.delta - !b.delta)) {
      const line = body.insertRow();
      line.insertCell().textContent = each.statistic.name;
      addFigures(line, each, false);
    }
    box.append(why);
    return row;
  }

  /** `host` gives `link(changes)` to a view, `go(changes)` there at once, and `why(name)`, an element. */
  async function create(card, host) {
    const { names, appLengths, statistics } = await unpack(card.querySelector("template").content.textContent);
    const controls = [...card.querySelectorAll("[name]")];
    const [status, table] = ["[role=status]", "table"].map((part) => card.querySelector(part));
    const steps = [...card.querySelectorAll("[data-step]")];
    const appOf = (shader) => names[shader].slice(0, appLengths[shader]);
    let [order, view, statistic, rows, count, first] = [steepestFirst, {}, undefined, [], 0, 0];

    const options = (name, values) => card.querySelector(`[name=${name}]`).append(...[...new Set(values)].sort().map((value) => new Option(value)));
    options("app", names.map((_, shader) => appOf(shader)).filter(Boolean));
    options("stage", names.map(stageOf));

    function matches() {
      const words = (view.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
      const found = [];
      names.forEach((name, shader) => {
        if ((view.app && appOf(shader) !== view.app) || (view.stage && stageOf(name) !== view.stage)) return;
        if (!words.every((word) => name.toLowerCase().includes(word))) return;
        const each = change(statistic, shader);
        if (!view.show || view.show === each.tone) found.push(each);
      });
      return found;
    }

    /** A file's permutations share a row, which the open one or else the first stands for. A search lists each. */
    function grouped(sorted) {
      if (view.q) return sorted;
      const byFile = new Map();
      for (const each of sorted) {
        const file = fileOf(names[each.shader], appLengths[each.shader]);
        const group = byFile.get(file);
        const shown = !group || names[each.shader] === view.shader ? each : group;
        shown.others = group ? group.others + 1 : 0;
        byFile.set(file, shown);
      }
      return [...byFile.values()];
    }

    function rowsOf(shown) {
      const name = names[shown.shader];
      const open = name === view.shader;
      const row = page.element("tr", open ? "chosen" : "");
      const cell = row.insertCell();
      const link = cell.appendChild(page.element("a", "", name));
      Object.assign(link, { href: host.link({ shader: open ? "" : name }), ariaExpanded: open });
      if (shown.others) {
        const more = cell.appendChild(page.element("a", "more", `+${figure.format(shown.others)} permutation${shown.others > 1 ? "s" : ""}`));
        more.href = host.link({ q: fileOf(name, appLengths[shown.shader]), shader: "" });
      }
      addFigures(row, shown, true);
      const all = statistics.map((each) => change(each, shown.shader));
      row.append(otherChanges(all.filter((each) => each.delta && each.statistic !== statistic)));
      return open ? [row, details(all, host.why(name))] : [row];
    }

    function draw() {
      const end = Math.min(first + ROWS_A_PAGE, rows.length);
      table.tBodies[0].replaceChildren(...rows.slice(first, end).flatMap(rowsOf));
      const inAll = count > rows.length ? ` (${figure.format(count)} shaders)` : "";
      status.textContent = rows.length ? `${figure.format(first + 1)}–${figure.format(end)} of ${figure.format(rows.length)}${inAll}` : "No shader matches";
      steps[0].disabled = first === 0;
      steps[1].disabled = end === rows.length;
    }

    /** Returns whether the view's shader passes its filters. */
    function show(next) {
      const samePage = ["stat", ...controls.map((control) => control.name)].every((key) => next[key] === view[key]);
      view = next;
      statistic = statistics.find((each) => each.name === view.stat);
      for (const control of controls) control.value = view[control.name] ?? "";
      table.tHead.rows[0].cells[1].firstChild.textContent = statistic ? `${statistic.name} before` : "Before";
      const found = matches().sort(order);
      [rows, count] = [grouped(found), found.length];
      const place = rows.findIndex((each) => names[each.shader] === view.shader);
      first = place >= 0 ? place - (place % ROWS_A_PAGE) : samePage ? first : 0;
      draw();
      return place >= 0;
    }

    /** Puts the shaders that pass the filters into a chart whose series are empty. */
    function plot(chart) {
      const taken = new Set();
      const step = (value) => Math.round(Math.asinh(value) * Math.LOG2E * POINTS_AN_OCTAVE);
      for (const each of matches().filter((one) => one.delta).sort(steepestFirst)) {
        const cell = `${step(each.before)} ${step(each.after)} ${each.tone}`;
        if (taken.has(cell)) continue;
        taken.add(cell);
        const name = names[each.shader];
        const label = `${name}\n${figure.format(each.before)} → ${figure.format(each.after)} (${percentText(each.percent)})`;
        const series = chart.series.find((one) => one.tone === each.tone) ?? chart.series[0];
        series.points.push([each.before, each.after, label, host.link({ shader: name })]);
      }
      return chart;
    }

    page.onSort(table, (column, sign) => {
      const key = column ? (each) => each[["before", "after", "delta", "percent"][column - 1]] : (each) => names[each.shader];
      order = (a, b) => sign * page.compare(key(a), key(b));
      first = 0;
      host.go({ shader: "" });
    });
    for (const control of controls) control.addEventListener("input", () => host.go({ [control.name]: control.value, shader: "" }));
    for (const button of steps) {
      button.addEventListener("click", () => {
        first += button.dataset.step * ROWS_A_PAGE;
        draw();
      });
    }
    return { show, plot, has: (name) => names.includes(name) };
  }

  return { create };
})();
