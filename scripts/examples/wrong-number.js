/// <reference path="../dagsh.d.ts" />
// What a lost edge does to the numbers. A writes 1 to K, B then writes 2, and C multiplies K by 10.
// With erase-unconditional, letting go of A also erases B's entry for K, so C may not wait for B.

set({ runtime: "host", workers: 2, hazards: "ignore" });
tensor("K", { shape: 4 });
tensor("Y", { shape: 4 });
scope(() => {
  task("A", { out: "K", worker: 0, kernel: ({ args: [k] }) => k.fill(1) });
  task("B", { out: "K", worker: 0, kernel: ({ args: [k] }) => k.fill(2) });
});
task("C", { in: "K", out: "Y", worker: 1, kernel: ({ args: [k, y] }) => y.set(k.map((value) => 10 * value)) });

const defect = "erase-unconditional";
const seed = sweep({ defect, stopOnFault: true }).firstFailingSeed;
assert(seed !== null, "no schedule lost the edge");

assert(dispatch({ seed }).status === "ok");
const right = read("Y");
print(`fixed runtime, seed ${seed}: Y = ${right.join(" ")}`);

// The checker stops this run as C starts. read carries it on to its end, as the real runtime would.
assert(dispatch({ seed, defect }).fault?.kind === "lost-dependency");
const wrong = read("Y");
print(`${defect}, seed ${seed}: Y = ${wrong.join(" ")}`);

assert(right.every((value) => value === 20) && wrong.every((value) => value === 10));
