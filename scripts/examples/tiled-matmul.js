#!/usr/bin/env dagsh
// Builds a tiled matrix product with loops, and asks how many clusters it can keep busy.
// Usage: dagsh run tiled-matmul.js [TILES]

const tiles = Number(args[0] ?? 4);
const size = 128;

/** @param {string} name @param {number} row @param {number} column */
const tile = (name, row, column) =>
  `${name}[${row * size}:${(row + 1) * size}, ${column * size}:${(column + 1) * size}]`;

for (const name of ["A", "B", "C"]) tensor(name, { shape: [tiles * size, tiles * size], dtype: "f16" });

for (let k = 0; k < tiles; k++) {
  for (let i = 0; i < tiles; i++) {
    for (let j = 0; j < tiles; j++) {
      task(`mm_${i}_${j}_${k}`, {
        in: [tile("A", i, k), tile("B", k, j)],
        inout: tile("C", i, j),
        on: "aic",
        duration: "20us",
      });
    }
  }
}

// Each tile of C is a chain of its own, and the tags alone say so.
assert(edges().edges.length === tiles * tiles * (tiles - 1));

const result = dispatch({ vary: { clusters: [2, 4, 8, 16, 24] } });
expect("ok");
print(format(result));
