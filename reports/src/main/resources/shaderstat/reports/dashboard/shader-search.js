
// The search box of every page, and the page of shaders. Its address holds `q`, `track`, `failing` or `shader`.
const shaderSearch = (() => {
  "use strict";

  const MOST_LISTED = 500;
  const box = document.getElementById("find");
  const loading = new Map();
  let visit = 0;

  /** Promises the value of a DataScript. */
  function load(address) {
    if (!loading.has(address)) {
      const script = page.element("script");
      loading.set(
        address,
        new Promise((resolve, reject) => {
          script.onload = () => resolve(unpack(script.packed));
          script.onerror = () => reject(new Error(`${address} is missing from the site.`));
        }),
      );
      script.src = address;
      document.head.append(script);
    }
    return loading.get(address);
  }

  function link(text, address) {
    const made = page.element(address ? "a" : "span", "", text);
    if (address) made.href = address;
    return made;
  }

  /** The shaders whose name, or an earlier one, has all the words. */
  function matches(index, words, failingOnly) {
    const hasWords = (name) => words.every((word) => name.toLowerCase().includes(word));
    const found = new Set(Object.keys(index.formerly).filter(hasWords).map((name) => index.formerly[name]));
    index.names.forEach((name, shader) => hasWords(name) && found.add(shader));
    const shaders = failingOnly ? index.failing.filter((shader) => found.has(shader)) : [...found];
    return shaders.sort((a, b) => page.compare(index.names[a], index.names[b]));
  }

  function results(track, index, shaders) {
    const [failing, removed] = [new Set(index.failing), new Set(index.removed)];
    const list = page.element("ul", "card results");
    for (const shader of shaders.slice(0, MOST_LISTED)) {
      const item = list.appendChild(page.element("li"));
      item.append(link(index.names[shader], `#${new URLSearchParams({ track: track.id, shader: index.names[shader] })}`));
      if (failing.has(shader)) item.append(page.element("span", "worse", "failing"));
      if (removed.has(shader)) item.append(page.element("span", "muted", "removed"));
    }
    const count = trends.grouped.format(shaders.length);
    const heading = page.element("h2");
    heading.append(link(track.name, track.page), `: ${shaders.length > MOST_LISTED ? `the first ${MOST_LISTED} of ${count}` : count}`);
    return [heading, list];
  }

  async function search(tracks, address, found, isStale) {
    const words = (address.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length && !address.has("failing")) return "Type any parts of a shader's name.";
    for (const track of tracks) {
      const index = await load(track.index);
      if (isStale()) return "";
      const shaders = matches(index, words, address.has("failing"));
      if (shaders.length) found.append(...results(track, index, shaders));
    }
    return found.hasChildNodes() ? "" : "No shader matches.";
  }

  async function showAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const all = JSON.parse(document.getElementById("tracks").content.textContent);
    const tracks = all.filter((track) => !address.has("track") || track.id === address.get("track"));
    const message = document.getElementById("message");
    const mine = ++visit;
    const found = page.element("div");
    document.getElementById("found").replaceChildren(found);
    document.querySelector("h1").textContent = address.get("shader") ?? (address.has("failing") ? "Failing shaders" : "Shaders");
    message.textContent = "Loading…";
    if (document.activeElement !== box) box.value = address.get("q") ?? "";
    const work = address.has("shader") ? shaderHistory.show(tracks[0], all, address, found) : search(tracks, address, found, () => mine !== visit);
    const outcome = await work.catch((error) => error.message);
    if (mine === visit) message.textContent = outcome;
  }

  const query = () => `${box.dataset.page}#${new URLSearchParams({ q: box.value })}`;
  if (document.getElementById("tracks")) {
    // The first letter leaves a shader's history to come back to; the rest add nothing to the browser's history.
    box.addEventListener("input", () => (location.hash.startsWith("#q=") ? location.replace(query()) : location.assign(query())));
    addEventListener("hashchange", showAddress);
    addEventListener("DOMContentLoaded", showAddress);
  } else {
    box.addEventListener("keydown", (event) => event.key === "Enter" && location.assign(query()));
  }

  return { load, link };
})();
