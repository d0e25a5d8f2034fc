// A bounded queue of two slots, for two producers and two consumers. A slot's turn says which ticket may use it next.
const items = Number(defines.SIZE);

/** Takes the next ticket from a counter, once that ticket's slot has had the turns before it. */
function* takeTicket(m, counter, lead) {
  while (true) {
    const ticket = yield m.load(counter);
    const turn = yield m.until(`turn[${ticket % 2}]`, (value) => value >= ticket + lead);
    if (turn === ticket + lead && (yield m.cas(counter, ticket, ticket + 1))) return ticket;
  }
}

const producer = (first) =>
  function* (m) {
    for (let item = first; item < first + items; item++) {
      const ticket = yield* takeTicket(m, "tail", 0);
      yield m.store(`slot[${ticket % 2}]`, item);
      yield m.store(`turn[${ticket % 2}]`, ticket + 1);
    }
  };

function* consumer(m) {
  for (let count = 0; count < items; count++) {
    const ticket = yield* takeTicket(m, "head", 1);
    const item = yield m.load(`slot[${ticket % 2}]`);
    yield m.store(`turn[${ticket % 2}]`, ticket + 2);
    assert(item > 0 && (yield m.add(`taken[${item}]`, 1)) === 0);
  }
}

protocol({
  cells: { head: 0, tail: 0, turn: [0, 1], slot: [0, 0], taken: Array(2 * items + 1).fill(0) },
  actors: { producer0: producer(1), producer1: producer(1 + items), consumer0: consumer, consumer1: consumer },
});
