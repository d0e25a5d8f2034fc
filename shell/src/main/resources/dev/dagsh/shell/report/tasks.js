// The data of Chart.java, and the panel that tells of one task. Users' text only ever goes into text nodes.
/* exported unpack, tellOfTask */

/**
 * @typedef {{ name: string, group: string, bars: number[] }} PackedTrack
 * @typedef {{ timed: boolean, tracks: PackedTrack[], activities: string[] }} PackedTimeline
 * @typedef {Record<"readyUs" | "placedUs", number | null> & { waitedFor: string, notStaged: string | null }} Story
 * @typedef {{ label: string, timeline: PackedTimeline, stories: (Story | null)[] }} PackedRun
 * @typedef {{ name: string, kernel: number, options: string, arguments: string[], producers: number[],
 *   moreProducers: number }} Task
 * @typedef {{ step: number, actor: string, kind: "why" | "turning" | "fault" }} Mark
 * @typedef {{ name: string, colour: string, inLegend: boolean }} Kernel
 * @typedef {{ runs: PackedRun[], kernels: Kernel[], tasks: Task[], marks: Mark[] }} Data
 * @typedef {{ start: number, end: number, kind: string, task: number, detail: string, track: string }} Bar
 * @typedef {{ name: string, group: string, bars: Bar[] }} Track
 * @typedef {{ label: string, tracks: Track[], stories: (Story | null)[] }} Run
 * @typedef {Omit<Data, "runs"> & { runs: Run[], timed: boolean }} Chart
 */

/** In the order of Bar.Kind. */
const KINDS = ["block", "unfinished", "gated", "work"];
const MOST_LINKS = 30;

/**
 * @param {string} packed
 * @returns {Promise<Chart>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  /** @type {Data} */
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const runs = data.runs.map(({ label, stories, timeline }) => {
    const tracks = timeline.tracks.map((track) => ({ ...track, bars: unpackBars(track, timeline.activities) }));
    return { label, stories, tracks };
  });
  return { ...data, runs, timed: data.runs[0].timeline.timed };
}

/**
 * @param {PackedTrack} track
 * @param {string[]} activities
 */
function unpackBars(track, activities) {
  /** @type {Bar[]} */
  const bars = [];
  for (let at = 0, end = 0; at < track.bars.length; at += 5) {
    const [gap, length, kind, task, number] = track.bars.slice(at, at + 5);
    const detail = KINDS[kind] === "work" ? activities[number] : `block ${number}`;
    bars.push({ start: end + gap, end: (end += gap + length), kind: KINDS[kind], task, detail, track: track.name });
  }
  return bars;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Element} parent
 * @param {Name} name
 * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Name]}
 */
function add(parent, name, properties) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

/**
 * @param {Chart} chart
 * @param {number} time in nanoseconds, or in steps
 */
function timeInWords(chart, time) {
  const number = (chart.timed ? time / 1000 : time).toLocaleString("en", { maximumFractionDigits: 2 });
  return chart.timed ? `${number} us` : `step ${number}`;
}

/**
 * Each run's blocks of some tasks.
 * @param {Chart} chart
 * @param {(task: number) => boolean} wanted
 */
function blocksOf(chart, wanted) {
  /** @param {Bar} bar */
  const counts = (bar) => bar.task >= 0 && wanted(bar.task) && bar.kind !== "work" && bar.kind !== "gated";
  return chart.runs.map((run) => run.tracks.flatMap((track) => track.bars.filter(counts)));
}

/**
 * @param {Bar[]} bars
 * @returns {[number, number]}
 */
function spanOf(bars) {
  return bars.reduce(([from, to], bar) => [Math.min(from, bar.start), Math.max(to, bar.end)], [Infinity, -Infinity]);
}

/**
 * @param {Chart} chart
 * @param {number} number
 * @param {HTMLElement} panel
 * @param {(task: number) => void} goTo
 */
function tellOfTask(chart, number, panel, goTo) {
  const task = chart.tasks[number];
  panel.replaceChildren();
  add(panel, "h3", { textContent: task.name });
  const facts = add(panel, "dl");
  /** @type {(label: string, text: string) => HTMLElement} */
  const fact = (label, text) => {
    add(facts, "dt", { textContent: label });
    return add(facts, "dd", { textContent: text });
  };
  /** @type {(label: string, tasks: number[], unlisted: number) => void} */
  const links = (label, tasks, unlisted) => {
    const list = fact(label, tasks.length === 0 ? "nothing" : "");
    for (const other of tasks.slice(0, MOST_LINKS)) {
      add(list, "button", { className: "link", textContent: chart.tasks[other].name, onclick: () => goTo(other) });
    }
    const more = unlisted + Math.max(0, tasks.length - MOST_LINKS);
    if (more > 0) list.append(`and ${more} more`);
  };

  if (task.options) fact("options", task.options);
  blocksOf(chart, (other) => other === number).forEach((blocks, run) => {
    const { label, stories } = chart.runs[run];
    fact(label || "ran", whenItRan(chart, blocks, stories[number]));
  });
  const producers = task.producers.map((distance) => number - distance);
  const consumers = chart.tasks.flatMap((other, place) => (other.producers.includes(place - number) ? [place] : []));
  const allKnown = chart.tasks.every((other) => other.moreProducers === 0);
  links("waits for", producers, task.moreProducers);
  links(allKnown ? "needed by" : "needed at least by", consumers, 0);
  const story = chart.runs[0].stories[number];
  if (story) fact("early dispatch", story.notStaged === null ? "staged" : `not staged, because ${story.notStaged}`);
  if (task.arguments.length > 0) fact("arguments", task.arguments.join(", "));
}

/**
 * @param {Chart} chart
 * @param {Bar[]} blocks
 * @param {Story | null | undefined} story
 */
function whenItRan(chart, blocks, story) {
  if (blocks.length === 0) return "on no core";
  const [from, to] = spanOf(blocks);
  const cores = new Set(blocks.map((bar) => bar.track));
  const where = cores.size === 1 ? blocks[0].track : `${cores.size} cores`;
  const ran = `${timeInWords(chart, chart.timed ? from : from + 1)} to ${timeInWords(chart, to)} on ${where}`;
  if (!story) return ran;
  const ready = story.readyUs === null ? "" : ` It was ready at ${timeInWords(chart, story.readyUs * 1000)}.`;
  return `${ran}.${ready} It waited ${story.waitedFor === "nothing" ? "for nothing more" : story.waitedFor}.`;
}
