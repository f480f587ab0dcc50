
// Keeps the page and its address in step: #gpu=…&stat=…&app=…&stage=…&show=…&q=…&shader=…&at=…
(() => {
  "use strict";

  const FILTERS = ["app", "stage", "show", "q"];
  const KEYS = ["gpu", "stat", ...FILTERS, "shader", "at"];
  const sections = [...document.querySelectorAll(".gpu")];
  const failed = (section) => section.querySelector(".verdict").dataset.tone === "worse";
  const plain = (name) => name.toLowerCase().replaceAll(" ", "_");
  const gpusOf = (section) => section.dataset.label.split(", ").map(plain);
  const parse = (fragment) => Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const lists = new Map();
  let view = {};

  function link(changes) {
    const next = { ...view, at: "", ...changes };
    return `#${new URLSearchParams(KEYS.filter((key) => next[key]).map((key) => [key, next[key]]))}`;
  }

  /** For the controls, which leave the page where it is and add nothing to the history. */
  function go(changes) {
    history.replaceState(null, "", link(changes));
    apply(false);
  }

  const exampleOf = (section, name) => [...section.querySelectorAll(".example")].find((each) => each.dataset.shader === name);

  /** A name is somebody else's text, and the command is meant to be pasted into a shell. */
  // Double quotes serve cmd.exe too, unless the word holds what a shell would expand inside them.
  const quoted = (word) => {
    if (/^[\w\-+=.,/:@]+$/.test(word)) return word;
    return /[$`\\"!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
  };

  function why(section, name) {
    const box = page.element("div");
    if (section.querySelector(".shaders").dataset.explains === "no") {
      box.append(page.element("p", "note", "These figures come from a file, which does not say how to compile the shader again."));
      return box;
    }
    const gpu = view.gpu && !view.gpu.includes("_to_") ? ["--gpu", view.gpu] : [];
    const operands = [name, section.dataset.before, section.dataset.after];
    const words = ["shaderstat", "explain", ...gpu, ...(operands.some((word) => word.startsWith("-")) ? ["--"] : []), ...operands];
    box.append(page.element("p", "note", "For the source diff with costs, and the code diff:"), page.element("code", "command", words.map(quoted).join(" ")));
    return box;
  }

  function listOf(section) {
    const card = section.querySelector(".shaders");
    if (card && !lists.has(section)) lists.set(section, shaderList.create(card, { link, go, why: (name) => why(section, name) }));
    return lists.get(section);
  }

  function showGpu() {
    const asked = sections.find((each) => gpusOf(each).includes(plain(view.gpu ?? "")));
    const section = asked ?? sections.find(failed) ?? sections[0];
    view.gpu = asked ? plain(view.gpu ?? "") : gpusOf(section)[0];
    sections.forEach((each, index) => {
      each.hidden = each !== section;
      document.querySelector(".gpus")?.children[index].setAttribute("aria-pressed", each === section);
    });
    return section;
  }

  function showStatistic(section) {
    const buttons = [...section.querySelectorAll(".choice button")];
    const asked = buttons.find((each) => plain(each.textContent) === plain(view.stat ?? ""));
    const chosen = asked ?? buttons.find((each) => "first" in each.dataset);
    for (const each of buttons) each.ariaPressed = each === chosen;
    view.stat = chosen?.textContent;
  }

  function showCharts(section, list) {
    const host = section.querySelector(".charts");
    const shows = link({ shader: "" });
    const pane = [...section.querySelectorAll(".pane")].find((each) => each.dataset.statistic === view.stat);
    if (!pane || host.dataset.shows === shows) return;
    host.dataset.shows = shows;
    host.replaceChildren(document.importNode(pane.content, true));
    const scatter = host.firstElementChild;
    scatter.querySelector("template").content.textContent = JSON.stringify(list.plot(page.data(scatter)));
    for (const figure of host.children) charts.start(figure);
  }

  /** What the address points at, opened. */
  function target(section) {
    const example = exampleOf(section, view.shader);
    if (example) example.open = true;
    const row = [...section.querySelectorAll(".side td:first-child")].find((cell) => cell.textContent === view.shader)?.parentNode;
    const side = [...section.querySelectorAll(".side")].find((each) => each.dataset.list === view.at);
    const filtered = view.shader || FILTERS.some((key) => view[key]);
    const named = parse(location.hash).stat;
    return example ?? section.querySelector(".chosen") ?? row ?? side ?? (filtered || named ? section.querySelector(filtered ? ".shaders" : ".choice") : null);
  }

  async function apply(scroll) {
    const address = location.hash;
    view = parse(address);
    const section = showGpu();
    showStatistic(section);
    const list = await listOf(section);
    if (location.hash !== address) return;
    if (list) {
      const listed = exampleOf(section, view.shader) ? "" : view.shader;
      // A filter must not hide the shader that the link is for, and a shader that is not affected is shown to be absent.
      if (!list.show({ ...view, shader: listed }) && listed) {
        for (const key of FILTERS) delete view[key];
        list.show({ ...view, q: list.has(listed) ? undefined : listed });
      }
      showCharts(section, list);
    }
    const found = scroll && target(section);
    if (found) {
      found.scrollIntoView({ block: found.matches("tr") && isInView(found) ? "nearest" : "start" });
      found.querySelector("summary, a")?.focus({ preventScroll: true });
    }
    document.body.dataset.shown = address;
  }

  function isInView(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight / 2;
  }

  for (const section of sections) {
    const label = failed(section) ? `${section.dataset.label} (failed)` : section.dataset.label;
    const tab = document.querySelector(".gpus")?.appendChild(page.element("button", "", label));
    tab?.addEventListener("click", () => go({ gpu: gpusOf(section)[0] }));
    for (const button of section.querySelectorAll(".choice button")) {
      if (button.ariaPressed === "true") button.dataset.first = "";
      button.addEventListener("click", () => go({ stat: button.textContent }));
    }
    for (const example of section.querySelectorAll(".example")) {
      example.firstElementChild.addEventListener("click", () => {
        view.shader = example.open ? "" : example.dataset.shader;
        history.replaceState(null, "", link({}));
      });
    }
    // GPUs with equal results share a section, so the links that were written into it name none.
    for (const anchor of section.querySelectorAll("a[href^='#']")) {
      anchor.href = `#${new URLSearchParams({ ...(section.dataset.label && { gpu: gpusOf(section)[0] }), ...parse(anchor.hash) })}`;
    }
  }

  // A second click on a link changes no address, and must still lead there.
  addEventListener("click", (event) => {
    if (event.target.closest("a[href^='#']")?.hash === location.hash) apply(true);
  });
  addEventListener("hashchange", () => apply(true));
  apply(true);
})();
