#!/usr/bin/env dagsh
// A hang of eight ranks, of the kind that pypto-lib#820 and simpler#1798 report: a wait that is not ordered after its
// own rank's signal. The graph is ours, so its failure rate estimates nothing about theirs.

const RUNS = Number(args[0] ?? 40);

load("eight-rank-hang.dagsh");

print("1. check names it without a run\n");
const checked = check();
print(format(checked));
assert(checked.waits.length === 1);

print("\n2. A sweep counts it");
const broken = sweep({ runs: RUNS });
print(`  ${broken.failures} of ${broken.runs} runs hang`);
assert(broken.firstFailingSeed !== null);

print("\n3. shrink cuts it down\n");
const small = shrink({ seed: broken.firstFailingSeed });
print(format(small));
assert(small.after.ranks === 2 && small.after.tasks <= 5);

print("\n4. The edge that check advised ends it");
assert(checked.waits[0]?.fixes[0] === "edit L5.dispatch_wait --after L5.dispatch_push");
edit("L5.dispatch_wait", { after: "L5.dispatch_push" });
const fixed = sweep({ runs: RUNS });
print(`  ${fixed.failures} of ${fixed.runs} runs hang`);
assert(fixed.failures === 0 && check({ strict: true }).waits.length === 0);
