package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The pool of workers, and a ready queue for each group of them that tasks are pinned to. The empty group is "any". */
final class Workers {
    /** Tasks of one run that are ready for the same workers. */
    record Group(int run, List<Integer> members, TaskQueue ready) {
        /** Whether each of its tasks takes several workers at once. */
        boolean isTeam() {
            return members.size() > 1;
        }
    }

    final int count;
    final List<Group> groups = new ArrayList<>();
    /** The task that a worker has been given and has not yet taken. */
    final Cells mailbox;
    /** The scheduler's own record of the task that each worker has. */
    final Cells assigned;
    /** How many workers of each task's group have finished. */
    final Cells finished;

    private final RunContext run;
    private final Group[] groupOf;
    private final int[] firstGroup;
    private final boolean hasTeams;
    private final int[] actors;

    Workers(RunContext run, Runs runs) {
        this.run = run;
        Layout layout = run.layout();
        count = run.settings().workers();
        actors = new int[count];
        mailbox = layout.cells("mailbox", count, Workers::name, run.taskName().orNone());
        assigned = layout.cells(
                "assigned",
                Region.Kind.PRIVATE,
                count,
                Workers::name,
                run.taskName().orNone());
        finished = run.perTask("workers-finished", Format.NUMBER);
        Cells chain = TaskQueue.links(layout, "ready-next", run.tasks(), run.taskName());
        groupOf = new Group[run.tasks()];
        firstGroup = new int[runs.count + 1];
        int task = 0;
        for (int nth = 0; nth < runs.count; nth++) {
            int ofRun = nth;
            Map<List<Integer>, Group> known = new HashMap<>();
            for (; task < groupOf.length && run.plan().run(task) == ofRun; task++) {
                groupOf[task] =
                        known.computeIfAbsent(run.task(task).workers(), members -> addGroup(ofRun, members, chain));
            }
            firstGroup[nth + 1] = groups.size();
        }
        hasTeams = groups.stream().anyMatch(Group::isTeam);
    }

    private Group addGroup(int ofRun, List<Integer> members, Cells chain) {
        String name = (ofRun == 0 ? "" : "run" + ofRun + ".")
                + (members.isEmpty()
                        ? "ready"
                        : members.stream().map(Workers::name).collect(Collectors.joining(",", "ready[", "]")));
        Group group =
                new Group(ofRun, members, new TaskQueue(run.layout(), name, Region.Kind.SHARED, chain, run.taskName()));
        groups.add(group);
        return group;
    }

    static String name(long worker) {
        return "worker" + worker;
    }

    void setActor(int worker, int actor) {
        actors[worker] = actor;
    }

    Group groupOf(int task) {
        return groupOf[task];
    }

    /** The groups of a run lie together in {@link #groups}, from this index. */
    int firstGroup(int ofRun) {
        return firstGroup[ofRun];
    }

    /** How many workers there must be for the task to run. */
    long neededBy(int task) {
        List<Integer> members = groupOf[task].members();
        long needed = 1;
        for (int i = 0; i < members.size(); i++) {
            needed = Math.max(needed, members.get(i) + 1L);
        }
        return needed;
    }

    /** A group takes all its workers or none. */
    boolean areIdle(Group group) {
        for (int i = 0; i < group.members().size(); i++) {
            if (group.members().get(i) >= count || assigned.peek(group.members().get(i)) != 0) {
                return false;
            }
        }
        return firstWith(-1) < count;
    }

    /** Whether a task of a group whose workers are idle may start. A single one may not, on a reserved worker. */
    boolean areFree(Group group) {
        return group.isTeam() || workerFor(group) < count;
    }

    /** The first idle worker that a single task of the group may take; else {@link #count}. */
    private int workerFor(Group group) {
        if (!group.members().isEmpty()) {
            int pinned = group.members().get(0);
            return reservedBy(pinned, group.run()) == TaskQueue.NONE ? pinned : count;
        }
        int worker = 0;
        while (worker < count && (assigned.peek(worker) != 0 || reservedBy(worker, group.run()) != TaskQueue.NONE)) {
            worker++;
        }
        return worker;
    }

    /** A task that heads a team's queue and needs the worker, or {@link TaskQueue#NONE}. */
    int reservedBy(int worker, int ofRun) {
        for (int nth = firstGroup[ofRun]; hasTeams && nth < firstGroup[ofRun + 1]; nth++) {
            Group group = groups.get(nth);
            if (group.isTeam()
                    && group.members().contains(worker)
                    && !group.ready().isEmpty()) {
                return group.ready().front();
            }
        }
        return TaskQueue.NONE;
    }

    void assign(int task) {
        List<Integer> members = groupOf[task].members();
        for (int i = 0; i < Math.max(1, members.size()); i++) {
            int worker = members.isEmpty() ? workerFor(groupOf[task]) : members.get(i);
            emit(Event.PLACED, task, worker);
            assigned.poke(worker, task + 1L);
            mailbox.store(worker, task + 1L);
        }
    }

    void free(int task) {
        for (int worker = firstWith(task); worker < count; worker = firstWith(task)) {
            emit(Event.COLLECTED, task, worker);
            assigned.poke(worker, 0);
        }
    }

    /** The first worker that has that task, or for -1 the first idle one; else {@link #count}. */
    int firstWith(int task) {
        int worker = 0;
        while (worker < count && assigned.peek(worker) != task + 1L) {
            worker++;
        }
        return worker;
    }

    void emit(Event event, int task, int worker) {
        List<Integer> members = groupOf[task].members();
        run.events().emit(event, task, actors[worker], members.size() > 1 ? members.indexOf(worker) : 0);
    }
}
