/// <reference path="../dagsh.d.ts" />
// A scheduler writes a payload and rings a doorbell; the core that it wakes reads the payload.
// Without a fence between the two stores, a weakly ordered machine may deliver the ring first.
// The script ends with the faulty protocol in the workspace, so try: dagsh explore scripts/examples/doorbell.js

/**
 * @param {"sc" | "tso" | "pso"} memoryModel
 * @param {boolean} fenced
 */
function doorbell(memoryModel, fenced) {
  protocol({
    memoryModel,
    cells: { payload: 0, doorbell: 0 },
    actors: {
      *scheduler(m) {
        yield m.store("payload", 7);
        if (fenced) yield m.fence();
        yield m.store("doorbell", 1);
      },
      *core(m) {
        yield m.until("doorbell", (rung) => rung === 1);
        assert((yield m.load("payload")) === 7, "the core was rung before its payload arrived");
      },
    },
  });
}

const cases = /** @type {const} */ ([
  { memoryModel: "sc", fenced: false, expected: "proved" },
  { memoryModel: "tso", fenced: false, expected: "proved" },
  { memoryModel: "pso", fenced: true, expected: "proved" },
  { memoryModel: "pso", fenced: false, expected: "fault" },
]);
console.table(
  cases.map(({ memoryModel, fenced, expected }) => {
    doorbell(memoryModel, fenced);
    const { status, states } = explore();
    assert(status === expected, `${memoryModel}: expected ${expected}, but explore says ${status}`);
    return { memoryModel, fenced, status, states };
  }),
);
