/// <reference path="../dagsh.d.ts" />
// A ring queue for one producer and one consumer, as C++ has it. The slots are plain memory, and two atomic counters
// hand them back and forth. Which of its six memory orders may be relaxed?
//
//   dagsh explore scripts/examples/ring-queue.js --vary define.relax=none,own-tail,read-head,publish,own-head,read-tail,free
//
// -D items=N and -D slots=N set its size.

const ITEMS = Number(defines.items ?? 3);
const SLOTS = Number(defines.slots ?? 2);

/**
 * The order of one access: as given, unless -D relax names it.
 * @template {protocol.Order} Given
 * @param {string} access
 * @param {Given} given
 */
const order = (access, given) => (defines.relax === access ? "relaxed" : given);

/**
 * @param {protocol.Memory} m
 * @param {number} item
 * @returns {protocol.Steps}
 */
function* push(m, item) {
  const tail = yield m.load("tail", order("own-tail", "acquire"));
  while (tail - (yield m.load("head", order("read-head", "acquire"))) === SLOTS);
  yield m.store(`slot[${tail % SLOTS}]`, item, "plain");
  yield m.store("tail", tail + 1, order("publish", "release"));
}

/**
 * @param {protocol.Memory} m
 * @returns {protocol.Steps<number>}
 */
function* pop(m) {
  const head = yield m.load("head", order("own-head", "acquire"));
  while ((yield m.load("tail", order("read-tail", "acquire"))) === head);
  const item = yield m.load(`slot[${head % SLOTS}]`, "plain");
  yield m.store("head", head + 1, order("free", "release"));
  return item;
}

protocol({
  memoryModel: "c11",
  cells: { head: 0, tail: 0, slot: Array(SLOTS).fill(0) },
  actors: {
    *producer(m) {
      for (let item = 1; item <= ITEMS; item++) yield* push(m, item);
    },
    *consumer(m) {
      const items = [];
      while (items.length < ITEMS) items.push(yield* pop(m));
      return items;
    },
  },
  always: ({ head, tail }) => tail - head <= SLOTS,
  finally: (_, { consumer }) => consumer.every((/** @type {number} */ item, /** @type {number} */ i) => item === i + 1),
  // A proof in which the producer never had to wait would say nothing of reusing a slot.
  sometimes: { full: ({ head, tail }) => tail - head === SLOTS },
});
