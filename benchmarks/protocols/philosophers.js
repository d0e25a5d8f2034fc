// Dining philosophers who each eat once, and take the lower fork first.
const seats = Number(defines.SIZE);

const philosopher = (seat) =>
  function* (m) {
    const [lower, higher] = seat + 1 < seats ? [seat, seat + 1] : [0, seat];
    yield m.lock(`fork[${lower}]`);
    yield m.lock(`fork[${higher}]`);
    yield m.unlock(`fork[${higher}]`);
    yield m.unlock(`fork[${lower}]`);
  };

protocol({
  cells: { fork: Array(seats).fill(0) },
  actors: Object.fromEntries(Array.from({ length: seats }, (_, seat) => [`philosopher${seat}`, philosopher(seat)])),
});
