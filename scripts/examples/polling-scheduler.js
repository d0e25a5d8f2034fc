/// <reference path="../dagsh.d.ts" />
// A scheduler that never sleeps. It goes round its cores, collects a result from each that has finished, and gives a
// task to each that is idle. A core spins on two words: its doorbell, and the flag that tells it to stop.
//
//   dagsh explore scripts/examples/polling-scheduler.js --vary define.bug=none,relaxed-ring,early-stop
//
// relaxed-ring rings the doorbell without a release. early-stop raises the flag once the last task has been given out,
// and not once it has been collected, so a core may leave with a task in its mailbox. -D cores=N and -D tasks=N set
// the size.

const CORES = Number(defines.cores ?? 2);
const TASKS = Number(defines.tasks ?? 3);

/**
 * @param {protocol.Memory} m
 * @returns {protocol.Steps<number>} the sum of the results
 */
function* scheduler(m) {
  const running = Array(CORES).fill(0);
  let given = 0;
  let sum = 0;
  while (given < TASKS || running.some(Boolean)) {
    for (let core = 0; core < CORES; core++) {
      if (running[core] && (yield m.load(`done[${core}]`, "acquire")) === running[core]) {
        sum += yield m.load(`mailbox[${core}]`, "plain");
        running[core] = 0;
      }
      if (!running[core] && given < TASKS) {
        running[core] = ++given;
        yield m.store(`mailbox[${core}]`, given, "plain");
        yield m.store(`doorbell[${core}]`, given, defines.bug === "relaxed-ring" ? "relaxed" : "release");
        if (given === TASKS && defines.bug === "early-stop") yield m.store("stop", 1, "release");
      }
    }
  }
  yield m.store("stop", 1, "release");
  return sum;
}

/** @type {(core: number) => (m: protocol.Memory) => protocol.Steps} */
const worker = (core) =>
  function* (m) {
    for (let last = 0; !(yield m.load("stop", "acquire")); ) {
      const task = yield m.load(`doorbell[${core}]`, "acquire");
      if (task === last) continue;
      const input = yield m.load(`mailbox[${core}]`, "plain");
      yield m.store(`mailbox[${core}]`, 2 * input, "plain");
      yield m.store(`done[${core}]`, task, "release");
      last = task;
    }
  };

const idle = Array(CORES).fill(0);
protocol({
  memoryModel: "c11",
  cells: { stop: 0, doorbell: idle, mailbox: idle, done: idle },
  actors: { scheduler, ...Object.fromEntries(idle.map((_, core) => [`core${core}`, worker(core)])) },
  finally: (_, results) => results.scheduler === TASKS * (TASKS + 1),
  sometimes: { allBusy: ({ doorbell, done }) => doorbell.every((task, core) => task !== done[core]) },
});
