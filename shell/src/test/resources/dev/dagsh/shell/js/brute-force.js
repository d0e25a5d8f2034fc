// Generates small scripts, and compares explore with a search that shares no code with dagsh: it evaluates the script
// afresh for every schedule, and takes no short cut. Prints how often each verdict came, and the scripts that differ.
let state = 1;
const below = (n) => (state = (state * 48271) % 2147483647) % n;
const pick = (...options) => options[below(options.length)];

const OUTER = `let n = 0; const o = { n: 0 }, list = [0], map = new Map([[0, 0]]), bytes = new Int8Array(1);
const box = new (class { #n = 0; get n() { return this.#n; } set n(v) { this.#n = v; } })();\n`;

/** Ways to keep a value outside the cells, and to get it back. */
const PLACES = [
  [(v) => `n = ${v};`, "n"],
  [(v) => `o.n += ${v};`, "o.n"],
  [(v) => `list.push(${v});`, "list.at(-1)"],
  [(v) => `map.set(0, ${v});`, "map.get(0)"],
  [(v) => `bytes[0] = ${v};`, "bytes[0]"],
  [(v) => `box.n = ${v};`, "box.n"],
  [(v) => `Math.kept = ${v};`, "(Math.kept ?? 0)"],
];

function statement(place, mayWait) {
  const cell = pick("'x'", "'y'");
  const value = pick("1", "2", "r", "r + 1");
  return pick(
    `yield m.store(${cell}, ${value});`,
    `yield m.store(${cell}, 1);`,
    `r = yield m.load(${cell});`,
    `r = r + (yield m.add(${cell}, 1));`,
    `if (yield m.cas(${cell}, 0, ${value})) r++;`,
    `r = yield m.choose(2);`,
    `assert(r !== ${2 + below(2)});`,
    place[0](value),
    `r = yield* (function* (kept) { yield m.load(${cell}); return kept[0]; })([r]);`,
    mayWait ? `while (!(r = yield m.load(${cell})));` : `r = ${place[1]};`,
    mayWait ? `yield m.until(${cell}, (v) => v > 0);` : `assert(${place[1]} !== 2);`,
  );
}

function newProtocol() {
  const place = pick(...PLACES);
  const actor = (name, mayWait) =>
    `*${name}(m) { let r = 0; ${Array.from({ length: 3 }, () => statement(place, mayWait)).join(" ")} return r; }`;
  const condition = pick(
    `always: (c) => c.x + ${place[1]} !== 3`,
    `finally: (c, kept = ${"() => " + place[1]}) => kept() + c.y !== 2`,
    `finally: (c, results) => results.a + results.b !== 3`,
  );
  return `${OUTER}protocol({ cells: { x: 0, y: 0 }, actors: {\n${actor("a", true)},\n${actor("b", false)} },\n${condition} });`;
}

function newKernels() {
  const [keep, get] = pick(...PLACES);
  const tasks = [0, 1, 2].map((number) => {
    const after = [0, 1].filter((other) => other < number && below(2)).map((other) => `'T${other}'`);
    const body = pick(keep("1"), keep(`${get} + 1`), `assert(${get} !== ${below(3)});`);
    return `task('T${number}', { after: [${after}], kernel() { ${body} } });`;
  });
  return `${OUTER}set({ runtime: 'host', workers: 3 });\n${tasks.join("\n")}`;
}

/** Evaluates the script with variables of its own, and gives what it has handed over. */
function afresh(script) {
  delete Math.kept;
  const made = { tasks: [] };
  const task = (name, options) => made.tasks.push({ name, ...options });
  new Function("protocol", "task", "set", script)((given) => Object.assign(made, given), task, () => {});
  return made;
}

/** Runs a protocol along some moves, and gives the moves that can follow. Throws if it meets a fault. */
function runProtocol(script, moves) {
  const { cells, actors, always, finally: atEnd } = afresh(script);
  const m = new Proxy({}, { get: (_, kind) => (cell, a, b) => ({ kind, cell, a, b }) });
  const running = Object.values(actors).map((code) => code(m));
  const next = running.map((generator) => generator.next());
  const check = () => assert(always?.(cells) ?? true);
  check();
  for (const [actor, choice] of moves) {
    const { kind, cell, a, b } = next[actor].value;
    const old = cells[cell];
    if (kind === "store" || kind === "add") cells[cell] = kind === "add" ? old + a : a;
    if (kind === "cas" && old === a) cells[cell] = b;
    check();
    next[actor] = running[actor].next(kind === "cas" ? old === a : kind === "choose" ? choice : old);
    check();
  }
  if (next.every(({ done }) => done)) {
    const results = { a: next[0].value, b: next[1].value };
    assert(!atEnd || (atEnd.length === 2 ? atEnd(cells, results) : atEnd(cells)));
    return [];
  }
  const possible = next.flatMap(({ done, value }, actor) => {
    if (done || (value.kind === "until" && !value.a(cells[value.cell]))) return [];
    // No actor has this many steps but by spinning. With the other one gone, it spins for ever.
    const turns = moves.length - 1 - moves.findLastIndex(([who]) => who !== actor);
    if (turns > 5) return [];
    return value.kind === "choose" ? [[actor, 0], [actor, 1]] : [[actor, 0]];
  });
  assert(possible.length > 0);
  return possible;
}

/** The same for a graph, whose moves are its tasks. */
function runKernels(script, moves) {
  const { tasks } = afresh(script);
  moves.forEach((name) => tasks.find((task) => task.name === name).kernel());
  const isDone = (name) => moves.includes(name);
  return tasks.filter(({ name, after }) => !isDone(name) && after.every(isDone)).map(({ name }) => name);
}

function canFail(run, script, moves = []) {
  let possible;
  try {
    possible = run(script, moves);
  } catch (error) {
    if (error.name !== "AssertionError") throw error;
    return true;
  }
  return possible.some((move) => canFail(run, script, [...moves, move]));
}

const counts = { wrong: "" };
for (let i = 0; i < Number(args[0]); i++) {
  const [kind, script, run] = i % 4 ? ["protocol", newProtocol(), runProtocol] : ["kernels", newKernels(), runKernels];
  const expected = canFail(run, script) ? "fault" : "proved";
  delete Math.kept;
  reset();
  new Function(script)();
  let verdict;
  try {
    verdict = explore({ jobs: 1 }).status;
  } catch (error) {
    verdict = error.message.includes("writes outside the cells") ? "refused" : error.message;
  }
  counts[`${kind} ${verdict}`] = (counts[`${kind} ${verdict}`] ?? 0) + 1;
  if (verdict !== expected && verdict !== "refused") counts.wrong += `${verdict}, not ${expected}:\n${script}\n`;
}
print(JSON.stringify(counts));
