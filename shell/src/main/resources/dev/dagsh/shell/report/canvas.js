// Draws a chart's runs, one below the other, on one axis.
/* exported Picture */

/**
 * What is in sight.
 * @typedef {{ from: number, to: number, stressed: ((task: number) => number) | null, band: number[] | null }} View
 *   `stressed` gives a task's opacity, and `band` is the stretch that is being dragged over
 * @typedef {{ track: Track, top: number, height: number }} Row
 */

const LEFT = 112;
const RIGHT = 16;
const AXIS = 24;
const LINE = 12;
const FONT = "11px ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, monospace";
const INK = { text: "#1f2328", quiet: "#59636e", grid: "#e3e8ed", row: "#f6f8fa", idle: "#c8cdd2" };
const MARKS = { why: "#0969da", turning: "#bf8700", fault: "#cf222e" };

class Picture {
  /** @type {Row[]} */
  rows = [];
  /** @type {{ text: string, y: number }[]} */
  headings = [];
  height = AXIS;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Chart} chart
   * @param {View} view
   */
  constructor(canvas, chart, view) {
    this.canvas = canvas;
    this.chart = chart;
    this.view = view;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    chart.runs.forEach((run) => this.layOut(run));
    this.height += chart.marks.length > 0 ? 24 : 2;
    canvas.style.height = `${this.height}px`;
  }

  /** @param {Run} run */
  layOut(run) {
    const cores = run.tracks.filter((track) => track.group !== "").length;
    const coreHeight = Math.max(3, Math.min(26, Math.floor(420 / this.chart.runs.length / Math.max(1, cores))));
    const threadHeight = this.chart.timed ? Math.max(LINE, coreHeight) : 26;
    if (run.label) this.headings.push({ text: run.label, y: (this.height += 22) - 10 });
    run.tracks.forEach((track, place) => {
      if (place > 0 && track.group !== run.tracks[place - 1].group) this.height += 5;
      const marked = this.chart.marks.some((mark) => mark.actor === track.name);
      const height = track.group === "" || marked ? threadHeight : coreHeight;
      this.rows.push({ track, top: this.height, height });
      this.height += height;
    });
  }

  /** @param {number} time */
  x(time) {
    const { from, to } = this.view;
    return LEFT + ((time - from) / (to - from)) * (this.canvas.clientWidth - LEFT - RIGHT);
  }

  /** @param {number} x */
  time(x) {
    const { from, to } = this.view;
    return from + ((x - LEFT) / (this.canvas.clientWidth - LEFT - RIGHT)) * (to - from);
  }

  /**
   * The bar at a point, or within a pixel or two of it.
   * @param {number} x
   * @param {number} y
   */
  barAt(x, y) {
    const bars = this.rows.find((row) => y >= row.top && y < row.top + row.height)?.track.bars ?? [];
    /** @param {number} slack */
    const within = (slack) => bars.find((bar) => bar.end >= this.time(x - slack) && bar.start <= this.time(x + slack));
    return x < LEFT ? undefined : (within(0) ?? within(2));
  }

  /** @param {Bar} bar */
  caption(bar) {
    const lead = bar.kind === "work" ? bar.detail : bar.kind === "gated" ? "gated" : "";
    return `${lead} ${this.chart.tasks[bar.task]?.name ?? ""}`.trim();
  }

  draw() {
    const { canvas, pen, view } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = FONT;
    pen.textBaseline = "middle";
    this.drawNames();
    this.drawAxis();
    pen.beginPath();
    pen.rect(LEFT, 0, canvas.clientWidth - LEFT, this.height);
    pen.clip();
    this.rows.forEach((row) => this.drawBars(row));
    pen.globalAlpha = 1;
    this.drawMarks();
    if (view.band) {
      pen.fillStyle = "#0969da30";
      pen.fillRect(view.band[0], AXIS, view.band[1] - view.band[0], this.height);
    }
  }

  /** Rows that are too thin for names of their own go by that of their group. */
  drawNames() {
    const { pen } = this;
    let free = 0;
    this.rows.forEach(({ track, top, height }, place) => {
      pen.fillStyle = INK.row;
      pen.fillRect(LEFT, top, this.canvas.clientWidth - LEFT - RIGHT, height - (height >= LINE ? 1 : 0));
      const first = place === 0 || this.rows[place - 1].track.group !== track.group;
      if (height >= LINE || (first && top >= free)) {
        const name = height >= LINE ? track.name : `${track.group} cores`;
        this.write(name, LEFT - 8, top + Math.max(height, LINE) / 2, "right", INK.quiet, LEFT - 8);
        free = top + LINE;
      }
    });
    pen.font = `bold ${FONT.replace("11px", "13px")}`;
    this.headings.forEach(({ text, y }) => this.write(text, 0, y, "left", INK.text));
    pen.font = FONT;
  }

  drawAxis() {
    const { from, to } = this.view;
    const least = Math.max(this.chart.timed ? 10 : 1, ((to - from) * 100) / this.canvas.clientWidth);
    const power = 10 ** Math.floor(Math.log10(least));
    const tick = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let time = Math.ceil(from / tick) * tick + 0; time <= to; time += tick) {
      // Step n lasts from n - 1 to n.
      const x = Math.round(this.x(this.chart.timed ? time : time - 0.5));
      if (x < LEFT) continue;
      this.pen.fillStyle = INK.grid;
      this.pen.fillRect(x, AXIS - 5, 1, this.height - AXIS);
      this.write(timeInWords(this.chart, time), Math.min(x, this.canvas.clientWidth - 32), 8, "center", INK.quiet);
    }
  }

  /**
   * A bar that would add less than half a pixel is left out, unless its task is stressed.
   * @param {Row} row
   */
  drawBars({ track, top, height }) {
    const { pen, view, chart } = this;
    let drawnTo = -Infinity;
    for (const bar of track.bars) {
      if (bar.start > view.to) break;
      const [left, right] = [Math.max(LEFT, this.x(bar.start)), this.x(Math.min(bar.end, view.to))];
      const opacity = view.stressed?.(bar.task) ?? 1;
      if (bar.end < view.from || (right < drawnTo + 0.5 && !(view.stressed && opacity === 1))) continue;
      const width = Math.max(1, right - left - (right - left > 4 ? 1 : 0));
      drawnTo = left + width;
      pen.globalAlpha = opacity * (bar.kind === "gated" ? 0.3 : bar.kind === "work" ? 0.65 : 1);
      pen.fillStyle = chart.kernels[chart.tasks[bar.task]?.kernel]?.colour ?? INK.idle;
      pen.fillRect(left, top, width, height - (height > 4 ? 1 : 0));
      const labels = height >= LINE && width > 10 ? [this.caption(bar), bar.kind === "work" ? bar.detail : ""] : [];
      const label = labels.find((text) => pen.measureText(text).width + 4 < width);
      pen.globalAlpha = opacity;
      if (label) this.write(label, left + width / 2, top + height / 2, "center", INK.text);
    }
  }

  /** Frames each marked step, and leads a line down to its number. Numbers give way to the left. */
  drawMarks() {
    const { pen } = this;
    let free = this.canvas.clientWidth;
    for (const mark of this.chart.marks.toReversed()) {
      const row = this.rows.find(({ track }) => track.name === mark.actor);
      if (mark.step < this.view.from || mark.step - 1 > this.view.to) continue;
      const width = Math.max(4, this.x(mark.step) - this.x(mark.step - 1));
      const middle = this.x(mark.step - 0.5);
      const label = mark.kind === "fault" ? `fault ${mark.step}` : String(mark.step);
      const half = pen.measureText(label).width / 2 + 5;
      const tag = Math.min(middle, free - half);
      free = tag - half - 2;
      pen.strokeStyle = pen.fillStyle = MARKS[mark.kind];
      pen.lineWidth = 2;
      if (row) pen.strokeRect(middle - width / 2, row.top, width, row.height - 1);
      pen.lineWidth = 1;
      pen.beginPath();
      pen.moveTo(middle, row ? row.top + row.height : AXIS);
      pen.lineTo(middle, this.height - 24);
      pen.lineTo(tag, this.height - 17);
      pen.stroke();
      pen.fillRect(tag - half, this.height - 17, 2 * half, 16);
      this.write(label, tag, this.height - 8, "center", "white");
    }
  }

  /** @type {(text: string, x: number, y: number, align: CanvasTextAlign, colour: string, room?: number) => void} */
  write(text, x, y, align, colour, room) {
    Object.assign(this.pen, { textAlign: align, fillStyle: colour }).fillText(text, x, y, room);
  }
}
