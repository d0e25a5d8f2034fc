#!/usr/bin/env dagsh
// quadrants#905: a guard against a real hazard also refused harmless kernels, so that an edit to one loop
// recompiled them whole. Each kernel is decided under each guard, and each split is run against its whole kernel.

/** @type {Guard[]} */
const GUARDS = ["alias", "eager", "exact"];

/**
 * @param {string} name a file in scripts/kernels
 * @param {SplitOptions} options
 */
function decide(name, options) {
  return split(`../kernels/${name}`, options).kernels[0];
}

/** @param {string} name */
function underEachGuard(name) {
  const [alias, eager, exact] = GUARDS.map((guard) => {
    const kernel = decide(name, { guard, verify: true });
    print(`  ${guard}  ${kernel.decision}  ${kernel.detail}`);
    return kernel;
  });
  return { alias, eager, exact };
}

/** @param {Guard} guard */
function recompiledAfterEdit(guard) {
  const kernel = decide("harmless-edited.py", { guard, against: "../kernels/harmless.py" });
  const recompiled = kernel.constructs - kernel.cacheHits;
  print(`  ${guard}  ${kernel.decision}  recompiles ${recompiled} of ${kernel.constructs} constructs`);
  return recompiled;
}

print("A harmless kernel, which updates a component of a local vector:");
const harmless = underEachGuard("harmless.py");
assert(harmless.eager.reason === "clobbered-load", "eager should refuse the harmless kernel");
assert(harmless.exact.verified === true, "exact should split the harmless kernel, with the same values");

print("A real hazard, a whole element read past a write to one of its components:");
const hazard = underEachGuard("hazard.py");
assert(hazard.alias.verified === false, "alias should split the hazard and compute a wrong value");
assert(hazard.eager.decision === "whole" && hazard.exact.decision === "whole", "both guards should refuse it");

print("The harmless kernel after an edit to one loop:");
assert(recompiledAfterEdit("eager") === harmless.eager.constructs, "a whole kernel should recompile everything");
assert(recompiledAfterEdit("exact") === 1, "a split kernel should recompile one construct");
