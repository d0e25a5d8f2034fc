// Peterson's filter lock. Its waits are spin loops over two words.
const threads = Number(defines.SIZE);

function* isHeldBack(m, me, other, floor) {
  return (yield m.load(`floor[${other}]`)) >= floor && (yield m.load(`last[${floor}]`)) === me;
}

const thread = (me) =>
  function* (m) {
    for (let floor = 1; floor < threads; floor++) {
      yield m.store(`floor[${me}]`, floor);
      yield m.store(`last[${floor}]`, me);
      for (let other = 0; other < threads; other++) {
        while (other !== me && (yield* isHeldBack(m, me, other, floor)));
      }
    }
    assert((yield m.add("inside", 1)) === 0);
    yield m.add("inside", -1);
    yield m.store(`floor[${me}]`, 0);
  };

protocol({
  cells: { inside: 0, floor: Array(threads).fill(0), last: Array(threads).fill(0) },
  actors: Object.fromEntries(Array.from({ length: threads }, (_, me) => [`thread${me}`, thread(me)])),
});
