// Puts the chart on the page, with the means to zoom in on it and to pick a task.

const SHORTEST_DRAG = 5;

/**
 * @param {HTMLElement} root
 * @param {Chart} chart
 */
function present(root, chart) {
  const bars = chart.runs.flatMap((run) => run.tracks.flatMap((track) => track.bars));
  const steps = chart.marks.map((mark) => mark.step);
  const whole = [Math.min(0, spanOf(bars)[0]), Math.max(1, spanOf(bars)[1], ...steps)];
  /** @type {View} */
  const view = { from: whole[0], to: whole[1], stressed: null, band: null };

  const tools = add(root, "div", { className: "tools" });
  const picture = new Picture(add(root, "canvas"), chart, view);
  const legend = add(root, "div", { className: "legend" });
  const panel = add(root, "div", { id: "task" });
  const tip = add(root, "div", { className: "tip", hidden: true });

  /** @type {(from: number, to: number) => void} */
  function show(from, to) {
    const length = Math.min(whole[1] - whole[0], Math.max(to - from, chart.timed ? 100 : 4));
    view.from = Math.max(whole[0], Math.min((from + to - length) / 2, whole[1] - length));
    view.to = view.from + length;
    const ends = [view.from, view.to].map((time) => timeInWords(chart, Math.round(time)));
    range.value = ends.join(" to ");
    picture.draw();
  }

  /** @type {(factor: number, around?: number) => void} */
  const zoom = (factor, around = (view.from + view.to) / 2) =>
    show(around - (around - view.from) * factor, around + (view.to - around) * factor);

  /** @param {number} share of what is in sight */
  const pan = (share) => show(view.from + share * (view.to - view.from), view.to + share * (view.to - view.from));

  /** @param {number} task -1 for none */
  function select(task) {
    const producers = new Set(chart.tasks[task]?.producers.map((distance) => task - distance));
    view.stressed = task < 0 ? null : (other) => (other === task ? 1 : producers.has(other) ? 0.6 : 0.15);
    panel.className = task < 0 ? "" : "open";
    if (task >= 0) {
      tellOfTask(chart, task, panel, goTo);
      add(panel, "button", { className: "close", textContent: "Close", onclick: () => select(-1) });
    } else {
      const picking = chart.tasks.length > 0 ? "Click a bar for its task. " : "";
      const hint = `${picking}Drag over a stretch to zoom in on it, or hold Ctrl and scroll.`;
      panel.replaceChildren();
      add(panel, "span", { className: "quiet", textContent: hint });
    }
    picture.draw();
  }

  /** @param {number} task */
  function goTo(task) {
    const [from, to] = spanOf(blocksOf(chart, (other) => other === task).flat());
    select(task);
    if (from <= to) show(from - 2 * (to - from), to + (to - from));
    root.scrollIntoView({ block: "start" });
  }

  /** @param {number} kernel */
  function stressKernel(kernel) {
    select(-1);
    view.stressed = (task) => (chart.tasks[task]?.kernel === kernel ? 1 : 0.15);
    picture.draw();
  }

  /** @param {HTMLInputElement} box */
  function find(box) {
    const word = box.value.trim();
    const exact = chart.tasks.findIndex(({ name }) => name === word || name.startsWith(`${word} (`));
    const task = exact >= 0 ? exact : chart.tasks.findIndex(({ name }) => name.includes(word));
    box.setCustomValidity(task < 0 ? "No task has that in its name." : "");
    if (word === "") select(-1);
    else if (box.reportValidity()) goTo(task);
  }

  /** @type {[string, string, () => void][]} */
  const buttons = [
    ["+", "Zoom in", () => zoom(0.5)],
    ["\u2212", "Zoom out", () => zoom(2)],
    ["\u2190", "Earlier", () => pan(-0.5)],
    ["\u2192", "Later", () => pan(0.5)],
    ["All", "Show all", () => show(whole[0], whole[1])],
  ];
  buttons.forEach(([textContent, title, onclick]) => add(tools, "button", { textContent, title, onclick }));
  const range = add(tools, "output");
  const search = add(tools, "input", { type: "search", placeholder: "Find a task", hidden: chart.tasks.length === 0 });
  search.onchange = () => find(search);
  chart.kernels.forEach(({ name, colour, inLegend }, kernel) => {
    if (!inLegend) return;
    const entry = add(legend, "button", { textContent: name, onclick: () => stressKernel(kernel) });
    entry.style.setProperty("--colour", colour);
  });
  for (const row of document.querySelectorAll("tr[data-step]")) {
    const step = Number(row.getAttribute("data-step"));
    row.addEventListener("click", () => {
      show(step - 5, step + 4);
      root.scrollIntoView({ block: "nearest" });
    });
  }
  followPointer(picture, tip, { show, zoom, pan, select });

  select(-1);
  if (steps.length > 0) show(Math.min(...steps) - 4, Math.max(...steps) + 2);
  else show(0, whole[1]);
  new ResizeObserver(() => picture.draw()).observe(root);
}

/**
 * @param {Picture} picture
 * @param {HTMLElement} tip
 * @param {{ show(from: number, to: number): void, zoom(factor: number, around: number): void,
 *   pan(share: number): void, select(task: number): void }} actions
 */
function followPointer(picture, tip, { show, zoom, pan, select }) {
  const { canvas, chart, view } = picture;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    view.band = [event.offsetX, event.offsetX];
  };
  canvas.onpointermove = (event) => {
    const bar = view.band ? undefined : picture.barAt(event.offsetX, event.offsetY);
    tip.hidden = !bar;
    if (bar) {
      const length = chart.timed ? `${timeInWords(chart, bar.end - bar.start)} from ` : "";
      const start = timeInWords(chart, chart.timed ? bar.start : bar.start + 1);
      tip.textContent = `${picture.caption(bar)} on ${bar.track}: ${length}${start}`;
      tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20)}px`;
      tip.style.top = `${event.clientY + 16}px`;
    } else if (view.band) {
      view.band[1] = event.offsetX;
      picture.draw();
    }
  };
  canvas.onpointerup = (event) => {
    const [left, right] = [view.band?.[0] ?? event.offsetX, event.offsetX].sort((a, b) => a - b);
    view.band = null;
    if (right - left >= SHORTEST_DRAG) show(picture.time(left), picture.time(right));
    else select(picture.barAt(event.offsetX, event.offsetY)?.task ?? -1);
  };
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey) zoom(Math.exp(event.deltaY / 300), picture.time(event.offsetX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX / canvas.clientWidth);
    else return;
    event.preventDefault();
  };
}

const chartElement = /** @type {HTMLElement} */ (document.getElementById("chart"));
unpack(String(chartElement.dataset.chart)).then((chart) => present(chartElement, chart));
