
// The report's own parts: the choice of GPU and statistic, and the list of affected shaders.
(() => {
  "use strict";

  const ROWS_A_PAGE = 20;
  const OTHERS_SHOWN = 3;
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

  /** Makes buttons exclusive: pressing one shows its pane alone. */
  function choice(buttons, panes, onChoose) {
    buttons.forEach((button, chosen) => {
      button.addEventListener("click", () => {
        buttons.forEach((other, index) => (other.ariaPressed = index === chosen));
        panes.forEach((pane, index) => (pane.hidden = index !== chosen));
        onChoose?.(chosen);
      });
    });
  }

  /** What one statistic did in a shader, which is its name followed by each statistic's two figures. */
  function change(shader, statistics, index) {
    const [before, after] = [shader[1 + 2 * index] ?? null, shader[2 + 2 * index] ?? null];
    const delta = after - before;
    const better = statistics[index]?.better;
    const tone = !delta ? "muted" : better === "NEITHER" ? "plain" : delta > 0 === (better === "HIGHER") ? "better" : "worse";
    const percent = delta && (after / before - 1) * (before < 0 ? -100 : 100);
    return { shader, name: shader[0], before, after, delta, percent, tone };
  }

  function steepestFirst(a, b) {
    return page.compare(Math.abs(b.percent), Math.abs(a.percent)) || Math.abs(b.delta) - Math.abs(a.delta);
  }

  function figureCell(row, text, tone) {
    row.appendChild(page.element("td", tone, text)).dataset.value = "";
  }

  function otherChanges(shader, statistics, chosen) {
    const others = statistics
      .map((statistic, index) => ({ statistic: statistic.name, index, ...change(shader, statistics, index) }))
      .filter((other) => other.delta && other.index !== chosen)
      .sort(steepestFirst);
    const cell = page.element("td");
    for (const other of others.slice(0, OTHERS_SHOWN)) {
      cell.appendChild(page.element("span", "", `${other.statistic} `)).append(page.element("span", other.tone, percentText(other.percent)));
    }
    if (others.length > OTHERS_SHOWN) cell.append(page.element("span", "", `+${others.length - OTHERS_SHOWN}`));
    cell.title = others.map((other) => `${other.statistic} ${figure.format(other.before)} → ${figure.format(other.after)}`).join("\n");
    return cell;
  }

  function shaderList(section, chosen) {
    const card = section.querySelector(".shaders");
    const { statistics, shaders } = page.data(card);
    const [search, which, status, table] = ["input", "select", "[role=status]", "table"].map((part) => card.querySelector(part));
    const steps = [...card.querySelectorAll("[data-step]")];
    const examples = new Map([...section.querySelectorAll(".example")].map((example) => [example.dataset.shader, example]));
    let order = steepestFirst;
    let matches = [];
    let first = 0;

    function row(shown) {
      const made = page.element("tr");
      const name = made.appendChild(page.element("td"));
      if (examples.has(shown.name)) {
        name.appendChild(page.element("a", "", shown.name)).href = `#${new URLSearchParams({ shader: shown.name })}`;
      } else {
        name.textContent = shown.name;
      }
      for (const value of [shown.before, shown.after]) figureCell(made, value === null ? "" : figure.format(value));
      figureCell(made, shown.delta ? signed.format(shown.delta) : "·", shown.tone);
      figureCell(made, shown.delta ? percentText(shown.percent) : "·", shown.tone);
      made.append(otherChanges(shown.shader, statistics, chosen));
      return made;
    }

    function draw() {
      const end = Math.min(first + ROWS_A_PAGE, matches.length);
      table.tBodies[0].replaceChildren(...matches.slice(first, end).map(row));
      status.textContent = matches.length ? `${figure.format(first + 1)}–${figure.format(end)} of ${figure.format(matches.length)}` : "None listed";
      steps[0].disabled = first === 0;
      steps[1].disabled = end === matches.length;
    }

    function update() {
      const words = search.value.toLowerCase().split(/\s+/);
      matches = shaders
        .filter((shader) => words.every((word) => shader[0].toLowerCase().includes(word)))
        .map((shader) => change(shader, statistics, chosen))
        .filter((each) => which.value === "all" || which.value === each.tone)
        .sort(order);
      table.tHead.rows[0].cells[1].firstChild.textContent = `${statistics[chosen]?.name ?? ""} before`;
      first = 0;
      draw();
    }

    page.onSort(table, (column, sign) => {
      const key = ["name", "before", "after", "delta", "percent"][column];
      order = (a, b) => sign * page.compare(a[key], b[key]);
      update();
    });
    for (const control of [search, which]) control.addEventListener("input", update);
    for (const step of steps) {
      step.addEventListener("click", () => {
        first += step.dataset.step * ROWS_A_PAGE;
        draw();
      });
    }
    update();

    return {
      showStatistic(index) {
        chosen = index;
        update();
      },
      /** Opens the shader's example if it has one, and otherwise finds it in the list. */
      showShader(name) {
        const example = examples.get(name);
        if (example) {
          example.open = true;
          example.querySelector("summary").focus();
        } else {
          [search.value, which.value] = [name, "all"];
          update();
          search.focus();
        }
      },
    };
  }

  const sections = [...document.querySelectorAll(".gpu")];
  const lists = new Map();
  for (const section of sections.filter((each) => each.querySelector(".shaders"))) {
    const buttons = [...section.querySelectorAll(".choice button")];
    const list = shaderList(section, buttons.findIndex((button) => button.ariaPressed === "true"));
    choice(buttons, [...section.querySelectorAll(".charts")], list.showStatistic);
    lists.set(section, list);
  }

  const gpus = document.querySelector(".gpus");
  if (gpus) {
    const failed = sections.map((section) => section.querySelector(".verdict").dataset.tone === "worse");
    const buttons = sections.map((section, index) => {
      const label = section.querySelector(".label")?.textContent ?? "";
      return gpus.appendChild(page.element("button", "", failed[index] ? `${label} (failed)` : label));
    });
    choice(buttons, sections);
    buttons[Math.max(0, failed.indexOf(true))].click();
  }

  function followLink() {
    const name = new URLSearchParams(location.hash.slice(1)).get("shader");
    if (name === null) return;
    lists.get(sections.find((section) => !section.hidden))?.showShader(name);
    // Otherwise a second click on the same link would change nothing, and do nothing.
    history.replaceState(null, "", "#");
  }
  addEventListener("hashchange", followLink);
  followLink();
})();
