
// One shader's history, from the files of just those nights on which it changed (see ShaderIndex and ChangedShaders).
const shaderHistory = (() => {
  "use strict";

  const { load, link } = shaderSearch;

  /** Its state from each night on which it changed: { night, name, state, values }, with the values by statistic. */
  function changes(index, shader) {
    const entries = index.entries[shader];
    return Promise.all(
      Array.from({ length: entries.length / 2 }, async (_, i) => {
        const [night, entry] = entries.slice(2 * i);
        const { shaders } = await load(`${index.changes[night]}${Math.floor(entry / index.partSize)}.js`);
        const row = entry % index.partSize;
        const values = shaders.statistics.map((statistic, column) => [statistic.name, shaders.values[column][row]]);
        const name = [shaders.apps[row], shaders.names[row]].filter(Boolean).join("/");
        return { night, name, state: shaders.states[row], values: new Map(values.filter(([, value]) => value !== "NaN")) };
      }),
    );
  }

  function describe(change, previous, known) {
    if (change.state) return [change.state === "removed" ? "Removed" : change.state];
    const lines = [];
    if (!previous) lines.push(change.night ? "Added" : "In the first run");
    else if (previous.state) lines.push(previous.state === "removed" ? "Added again" : "Compiles");
    if (previous && previous.name !== change.name) lines.push(`Renamed from ${previous.name}`);
    for (const [statistic, value] of change.values) {
      if (known.has(statistic) && known.get(statistic) !== value) lines.push(`${statistic} ${trends.step(known.get(statistic), value)}`);
      known.set(statistic, value);
    }
    return lines.length ? lines : ["Other code, with the same figures"];
  }

  /** The newest first. */
  function changeCards(axis, history) {
    const known = new Map();
    return history
      .map((change, i) => {
        const card = page.element("article", "card finding change");
        card.appendChild(page.element("h3")).append(link(axis.captions[change.night], trends.report(axis, change.night, { shader: change.name })));
        card.append(page.element("p", "note", axis.commits[change.night]));
        card.appendChild(page.element("p", "moves")).append(...describe(change, history[i - 1], known).map((line) => page.element("span", "", line)));
        return card;
      })
      .reverse();
  }

  function points(axis, history, statistic) {
    return history.flatMap((change, i) => {
      const value = change.values.get(statistic);
      const end = value === undefined ? change.night : (history[i + 1]?.night ?? axis.x.length);
      return Array.from({ length: end - change.night }, (_, since) => {
        const night = change.night + since;
        const report = trends.report(axis, night, { stat: statistic, shader: since ? "" : change.name });
        return [axis.x[night], value, `${trends.caption(axis, night)}\n${trends.grouped.format(value)}`, report];
      });
    });
  }

  /** A chart for each statistic that has moved. */
  function chartsOf(axis, history, address) {
    const grid = document.getElementById("frames").content.firstElementChild.cloneNode(true);
    const frame = grid.removeChild(grid.firstElementChild);
    for (const statistic of new Set(history.flatMap((change) => [...change.values.keys()]))) {
      if (new Set(history.flatMap((change) => change.values.get(statistic) ?? [])).size < 2) continue;
      const figure = grid.appendChild(frame.cloneNode(true));
      const own = new URLSearchParams({ ...Object.fromEntries(address), stat: statistic });
      figure.querySelector("figcaption").replaceChildren(link(statistic, `#${own}`));
      figure.querySelector(".plot").ariaLabel = statistic + figure.querySelector(".plot").ariaLabel;
      figure.classList.toggle("wanted", statistic === address.get("stat"));
      charts.startWhenSeen(figure, () => trends.chart(axis, "", [{ name: statistic, points: points(axis, history, statistic) }], []));
    }
    return grid;
  }

  function figures(history) {
    const { state, values } = history.at(-1);
    const line = page.element("p", "card moves now");
    const parts = state ? describe(history.at(-1)) : [...values].map(([statistic, value]) => `${statistic} ${trends.grouped.format(value)}`);
    line.append(...parts.map((part) => page.element("span", "", part)));
    return line;
  }

  function trackLinks(track, tracks, name) {
    const links = page.element("nav");
    links.append(link(track.name, track.page));
    links.firstChild.className = "up";
    for (const other of tracks.filter((each) => each !== track)) {
      links.append(link(`This shader on ${other.name}`, `#${new URLSearchParams({ track: other.id, shader: name })}`));
    }
    return links;
  }

  /** Fills `found`, and promises what the page's message should then say. */
  async function show(track, tracks, address, found) {
    if (!track) return "The site no longer has this track.";
    const name = address.get("shader");
    found.append(trackLinks(track, tracks, name));
    const index = await load(track.index);
    const shader = index.names.includes(name) ? index.names.lastIndexOf(name) : index.formerly[name];
    if (!Number.isInteger(shader)) return `${track.name} has no such shader.`;
    const history = await changes(index, shader);
    found.append(page.element("h2", "", "Now"), figures(history), chartsOf(index.nights, history, address));
    found.append(page.element("h2", "", "Changes"), ...changeCards(index.nights, history));
    found.querySelector(".wanted")?.scrollIntoView();
    return index.note;
  }

  return { show };
})();
