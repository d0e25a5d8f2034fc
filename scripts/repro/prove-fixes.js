#!/usr/bin/env dagsh
// Searches every schedule of each defect's small scene: with the defect on for its fault, and with it off for a proof.
// Arguments: [DEFECT...]. All together take some seconds.

/** @param {DefectCard} card */
function prove({ name, faults }) {
  const scene = `../scenes/small/${name}.dagsh`;
  /** @type {ExploreOptions} */
  const options = { hazards: "ignore" };
  const on = explore(scene, { ...options, defect: name });
  const off = explore(scene, options);
  return {
    holds: on.fault !== null && faults.includes(on.fault.kind) && off.status === "proved",
    row: {
      defect: name,
      on: on.fault?.kind ?? on.status,
      "at step": on.fault?.step ?? "-",
      "states to find": on.states,
      off: off.fault?.kind ?? off.status,
      "states in all": off.states,
    },
  };
}

const cards = args.length === 0 ? defects().defects : args.flatMap((name) => defects(name).defects);
const results = cards.map(prove);
console.table(results.map(({ row }) => row));

const held = results.filter(({ holds }) => holds).length;
print(`\n${held} of ${results.length} are found with the defect on, and proved absent with it off.`);
exit(held === results.length ? 0 : 1);
