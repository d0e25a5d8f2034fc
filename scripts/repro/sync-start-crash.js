#!/usr/bin/env dagsh
// simpler#2121, from the report to its cause. The hbg sync-start scene crashed in parallel sweeps of its folder, but
// never alone and never on tmr. That only those sweeps met it because their processes had run other tests before, in
// the same memory, is our inference: the report does not say so.

const RUNS = 2000;

load("../scenes/sync-start-early-dispatch.dagsh");
set({ defect: "wait-list-uninitialized", memory: "recycled" });

/**
 * @param {string} label
 * @param {Settings} settings
 * @param {string} [reported] what the report saw
 */
function count(label, settings, reported = "") {
  const result = sweep({ runs: RUNS, ...settings });
  print(`  ${label.padEnd(26)}${`${result.failures} of ${result.runs}`.padStart(12)}${reported.padStart(12)}`.trimEnd());
  return result;
}

/** @param {RunResult} run */
function printFault({ fault }) {
  assert(fault !== null, "this run should fail");
  print(`  ${fault.kind} at step ${fault.step}, in ${fault.actor}`);
  print(fault.message.replace(/^/gm, "  "));
}

print(`1. The report's table${"failures".padStart(19)}${"reported".padStart(12)}`);
const afterOtherWork = count("hbg, after other work", {}, "2 of 24");
const alone = count("hbg, alone", { memory: "fresh" }, "0 of 20");
// tmr has no such defect to switch on: its boot initialises the wait list.
const twin = count("tmr, after other work", { runtime: "tmr", defect: "none" }, "0 of 15");
assert(afterOtherWork.firstFailingSeed !== null && alone.failures === 0 && twin.failures === 0);
print("  That the parallel sweeps differed by reusing memory is our inference.");
print("  Our rate follows from what our earlier scenes leave behind, and does not estimate theirs.");

print("\n2. Early dispatch was suspected, but the failures go on without it");
assert(count("early dispatch off", { earlyDispatch: "off" }).failures > 0);

print(`\n3. The dump of seed ${afterOtherWork.firstFailingSeed} points at the wait list\n`);
dispatch({ seed: afterOtherWork.firstFailingSeed });
print(format(dump()));

print("\n4. With --sanitize memory it shows on the first run, alone, in fresh memory");
printFault(dispatch({ seed: 0, memory: "fresh", sanitize: "memory" }));

print("\n5. The fix zeroes the list's count and lock at boot");
assert(count("fixed, after other work", { defect: "none" }).failures === 0);
assert(count("fixed, sanitized", { defect: "none", sanitize: "memory" }).failures === 0);
