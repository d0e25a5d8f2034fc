#!/usr/bin/env dagsh
// Sweeps each defect's scene with the defect on and off, on each runtime that has it. The checkers are never told which.
// Arguments: [RUNS [DEFECT...]]

const [runs = 10_000] = args.slice(0, 1).map(Number);
const chosen = args.slice(1);

/**
 * @param {DefectCard} card
 * @param {Runtime} runtime
 */
function trial({ name, faults: [fault] }, runtime) {
  const scene = `../scenes/${name}.dagsh`;
  /** @type {SweepOptions} */
  const options = { runs, runtime, hazards: "ignore" };
  const on = sweep(scene, { ...options, defect: name });
  const off = sweep(scene, options);
  const firstSeed = on.firstSeeds[fault];
  return {
    defect: name,
    runtime,
    fault,
    "runs to find": firstSeed === undefined ? "never" : Number(firstSeed) + 1,
    on: on.faults[fault] ?? 0,
    off: off.failures,
    inconclusive: on.inconclusive + off.inconclusive,
  };
}

const rows = defects()
  .defects.filter((card) => chosen.length === 0 || chosen.includes(card.name))
  .flatMap((card) => card.runtimes.map((runtime) => trial(card, runtime)));
console.table(rows);

const wrong = rows.filter((row) => row.on === 0 || row.off > 0 || row.inconclusive > 0);
print(`\n${rows.length - wrong.length} of ${rows.length} fail with the defect on, and only then, in ${runs} runs each.`);
exit(wrong.length === 0 ? 0 : 1);
