#!/usr/bin/env dagsh
// simpler#1480: a consumed task erased its tensor's TensorMap entry, even when a newer writer owned it by then.

const RUNS = 10_000;
const defect = "erase-unconditional";

set({ runtime: "host", workers: 3, hazards: "ignore" });
tensor("K", { shape: [16, 16] });
scope(() => task("A", { out: "K", worker: 0 }));
task("B", { out: "K", worker: 1 });
task("C", { in: "K", worker: 2 });

print("simpler#1480: A and B both write K, and C reads it. C must wait for B.\n");

const broken = sweep({ runs: RUNS, defect });
const fixed = sweep({ runs: RUNS });
print(`with the defect  ${broken.failures} failures in ${broken.runs} runs`);
print(`with the fix     ${fixed.failures} failures in ${fixed.runs} runs`);
assert(broken.firstFailingSeed !== null && broken.failures < RUNS, "the defect should fail some runs, and not all");
assert(fixed.failures === 0, "the fix should fail none");

print(`first failing seed: ${broken.firstFailingSeed}\n`);
dispatch({ seed: broken.firstFailingSeed, defect });
print(format(dump()));
