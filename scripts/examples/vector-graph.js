/// <reference path="../dagsh.d.ts" />
// Five tasks compute F = (a + b + 1)(a + b + 2) + (a + b), element by element, with real values.
// Their tags are all that orders them, so the right answer on every schedule shows that the runtime keeps its edges.

const size = 64;
const a = Array.from({ length: size }, (_, i) => i);
const b = Array.from({ length: size }, (_, i) => 2 - i / 4);

/**
 * A kernel that fills its last argument from the others. Each block takes an equal share of the elements.
 * @param {(...inputs: number[]) => number} formula
 * @returns {Kernel}
 */
const elementwise =
  (formula) =>
  ({ args, block, blocks }) => {
    const inputs = args.slice(0, -1);
    for (let i = (block * size) / blocks; i < ((block + 1) * size) / blocks; i++) {
      args[inputs.length][i] = formula(...inputs.map((input) => input[i]));
    }
  };

tensor("A", { shape: size, data: a });
tensor("B", { shape: size, data: b });
tensor("F", { shape: size });
task("sum", { in: ["A", "B"], alloc: `C:${size}`, blocks: 4, kernel: elementwise((x, y) => x + y) });
task("plusOne", { in: "C", alloc: `D:${size}`, kernel: elementwise((c) => c + 1) });
task("plusTwo", { in: "C", alloc: `E:${size}`, kernel: elementwise((c) => c + 2) });
task("product", { in: ["D", "E"], alloc: `G:${size}`, blocks: 2, kernel: elementwise((d, e) => d * e) });
task("total", { in: ["G", "C"], out: "F", kernel: elementwise((g, c) => g + c) });

const expected = a.map((_, i) => a[i] + b[i]).map((c) => (c + 1) * (c + 2) + c);
const seeds = 5;
for (const runtime of /** @type {const} */ (["hbg", "tmr", "host"])) {
  for (let seed = 0; seed < seeds; seed++) {
    assert(dispatch({ runtime, seed }).status === "ok", `${runtime} faults on seed ${seed}`);
    assert(String(read("F")) === String(expected), `${runtime} computes a wrong F on seed ${seed}`);
  }
  print(`${runtime}: F is right on ${seeds} schedules, and starts ${read("F[0:3]").join(", ")}`);
}
