// A sense-reversing barrier, three times over. After each, a thread checks that its neighbour has come as far.
const threads = Number(defines.SIZE);

const thread = (me) =>
  function* (m) {
    for (let round = 1; round <= 3; round++) {
      yield m.store(`reached[${me}]`, round);
      if ((yield m.add("arrived", 1)) < threads - 1) {
        yield m.until("sense", (sense) => sense === round % 2);
      } else {
        yield m.store("arrived", 0);
        yield m.store("sense", round % 2);
      }
      assert((yield m.load(`reached[${(me + 1) % threads}]`)) >= round);
    }
  };

protocol({
  cells: { arrived: 0, sense: 0, reached: Array(threads).fill(0) },
  actors: Object.fromEntries(Array.from({ length: threads }, (_, me) => [`thread${me}`, thread(me)])),
});
