package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.host.HostRuntime.State;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The host runtime's state in words, for dumps and deadlocks. It only peeks. */
final class HostView {
    private final HostRuntime host;
    private final RunContext run;
    private final Workers workers;

    HostView(HostRuntime host) {
        this.host = host;
        run = host.run;
        workers = host.workers;
    }

    List<Table> describe() {
        return List.of(tasks(), workersInUse(), queues(), host.map.describe());
    }

    private Table tasks() {
        List<List<String>> rows = IntStream.range(0, run.tasks())
                .mapToObj(task -> List.of(
                        run.name(task),
                        Spelling.of(host.state.peek(task)),
                        host.releases.peek(task) + "/" + host.producerCount.peek(task),
                        Long.toString(host.references.peek(task))))
                .toList();
        return new Table("tasks", List.of("task", "state", "releases", "references"), rows);
    }

    private Table workersInUse() {
        List<List<String>> rows = new ArrayList<>();
        for (int worker = 0; worker < workers.count; worker++) {
            long task = workers.assigned.peek(worker) - 1;
            if (task >= 0) {
                rows.add(List.of(
                        Workers.name(worker), run.name(task), workers.mailbox.peek(worker) == 0 ? "yes" : "no"));
            }
        }
        return new Table("workers", List.of("worker", "task", "started"), rows);
    }

    private Table queues() {
        Stream<TaskQueue> queues =
                Stream.concat(workers.groups.stream().map(Workers.Group::ready), Stream.of(host.completions));
        List<List<String>> rows = queues.filter(queue -> !queue.contents().isEmpty())
                .map(queue -> List.of(queue.name(), run.names(queue.contents())))
                .toList();
        return new Table("queues", List.of("queue", "holds"), rows);
    }

    Wait waitOf(int task) {
        Phrase name = run.mention(task);
        State state = host.state.peek(task);
        int producer = host.wires.links().newestProducer(task, other -> !host.isComplete(other));
        if (state == State.PENDING && producer >= 0) {
            return Wait.on(producer, name, " waits for its producer ", run.mention(producer), ".");
        }
        if (state == State.PENDING) {
            return Wait.last(name, " has all its releases, but was never made ready.");
        }
        if (state == State.READY) {
            return waitForWorker(task);
        }
        return state == State.RUNNING && host.kernelWaits.isHeldUp(task)
                ? host.kernelWaits.waitOf(task)
                : Wait.last(name, " is ", Spelling.of(state), ".");
    }

    private Wait waitForWorker(int task) {
        Phrase name = run.mention(task);
        Workers.Group group = workers.groupOf(task);
        if (host.runs.isQueued(task)) {
            int earlier = IntStream.range(0, task)
                    .filter(other -> !host.isComplete(other))
                    .findFirst()
                    .orElseThrow();
            return Wait.on(earlier, name, " is ready, but ", run.mention(earlier), " of an earlier run has not ended.");
        }
        if (workers.areIdle(group) && !workers.areFree(group)) {
            int idle = group.members().isEmpty()
                    ? workers.firstWith(-1)
                    : group.members().get(0);
            int team = workers.reservedBy(idle, group.run());
            return Wait.on(
                    team,
                    name,
                    " waits for ",
                    mention(Role.CORE, idle),
                    ", which ",
                    run.mention(team),
                    " has reserved.");
        }
        if (workers.areIdle(group)) {
            return Wait.last(
                    name, " is ready and a worker is idle, but ", mention(Role.SCHEDULER, 0), " has not assigned it.");
        }
        int worker = group.members().stream()
                .filter(member -> workers.assigned.peek(member) != 0)
                .findFirst()
                .orElse(0);
        int holder = (int) workers.assigned.peek(worker) - 1;
        return Wait.on(
                holder, name, " waits for ", mention(Role.CORE, worker), ", which runs ", run.mention(holder), ".");
    }

    private Phrase mention(Role role, int index) {
        return run.actors().stream()
                .filter(actor -> actor.role() == role)
                .toList()
                .get(index)
                .mention();
    }
}
