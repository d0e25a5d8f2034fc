package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.graph.Edge.Source;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The rules of inference: walks a program's ops in order, with nothing retiring, and notes edges and map steps. */
final class Derivation implements Op.Visitor<RuntimeException> {
    private final Program program;
    private final boolean host;
    private final boolean mapEdits;
    private final boolean writeEvictsAll;
    private final boolean eraseIgnoresOwner;

    private final MapLog map = new MapLog();
    private final EdgeTable edges = new EdgeTable();
    private final Scopes scopes = new Scopes();
    private final Object2IntOpenHashMap<Tensor> creators = new Object2IntOpenHashMap<>();
    private final IntArrayList runs = new IntArrayList();
    private final BitSet manualTasks = new BitSet();
    private int nextOp;
    private int run;
    private boolean mapEdited;

    /** The producers that the task being submitted already has an edge to, or is to get none to. */
    private Set<String> linked = new HashSet<>();

    private Derivation(Program program, Settings settings, boolean interference) {
        this.program = program;
        this.host = settings.runtime() == RuntimeKind.HOST;
        this.mapEdits = interference;
        this.writeEvictsAll = interference && host && settings.has(Defect.PARTIAL_WRITE_EVICTS);
        this.eraseIgnoresOwner = interference && host && settings.has(Defect.ERASE_UNCONDITIONAL);
    }

    /** What the runtime works out, its defects and the program's map edits included. */
    static Derivation actual(Program program, Settings settings) {
        return new Derivation(program, settings, true);
    }

    /** What the tags promise: no defect or map edit interferes. */
    static Derivation promised(Program program, Settings settings) {
        return new Derivation(program, settings, false);
    }

    /** Whether a defect or a map edit may have made the edges differ from the promised ones. */
    boolean mayBreakPromises() {
        return writeEvictsAll || mapEdited;
    }

    /** Applies the ops that the program has gained since the last call. */
    Derivation catchUp() {
        List<Op> ops = program.ops();
        for (; nextOp < ops.size(); nextOp++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            ops.get(nextOp).accept(this);
            map.endOp();
        }
        return this;
    }

    @Override
    public void submit(Op.Submit op) {
        infer(op.task(), program.tasks().get(op.task()));
    }

    @Override
    public void beginScope(Op.BeginScope op) {
        scopes.begin(op.manual());
    }

    @Override
    public void endScope() {
        scopes.end(runs.size());
    }

    @Override
    public void nextRun() {
        run++;
    }

    @Override
    public void access(Op.Access op) {
        // It looks even in a manual scope, and inserts nothing.
        map.lookup(key(run, op.tensor()), op.view());
    }

    @Override
    public void mapInsert(Op.MapInsert op) {
        if (mapEdits) {
            mapEdited = true;
            int owner = program.indexOf(op.owner());
            write(key(op.run(), op.tensor()), op.view(), owner < runs.size() ? owner : -1, op.owner());
        }
    }

    @Override
    public void mapErase(Op.MapErase op) {
        if (mapEdits) {
            mapEdited = true;
            String owner = eraseIgnoresOwner ? null : op.owner();
            map.remove(key(op.run(), op.tensor()), entry -> owner == null || owner.equals(map.ownerName(entry)));
        }
    }

    private void infer(int number, Task task) {
        linked = new HashSet<>();
        runs.add(host ? run : 0);
        scopes.submit();
        manualTasks.set(number, scopes.isManual() && (!host || task.origin() != null));
        Origin origin = task.origin();
        if (origin != null) {
            task.recordedEdges().forEach(edge -> follow(number, task, edge));
        }
        for (String producer : task.after()) {
            link(number, task, producer, program.indexOf(producer), Source.EXPLICIT, null);
        }
        linked.addAll(task.notAfter());
        task.allocations().forEach(tensor -> creators.put(tensor, number));
        if (origin == null && host) {
            inferOnHost(number, task);
        } else if (origin == null && !scopes.isManual()) {
            inferOnChip(number, task);
        }
        edges.endTask();
    }

    private void follow(int number, Task task, RecordedEdge recorded) {
        View view = recorded.consumed();
        Tensor tensor = view == null ? null : view.tensor();
        String from = recorded.from();
        int producer = program.indexOf(from) < number ? program.indexOf(from) : -1;
        linked.add(from);
        edges.add(new Edge(from, task.name(), producer, number, recorded.source(), tensor, recorded.retains()), true);
    }

    /** The host takes the arguments one by one, so a later one sees what an earlier one inserted. */
    private void inferOnHost(int number, Task task) {
        for (Argument argument : task.arguments()) {
            View view = argument.view();
            int key = key(run, view.tensor());
            if (argument.tag() == Tag.ALLOC) {
                map.insertAllocation(key, view.tensor());
            }
            if (argument.tag().reads()) {
                lookUp(number, task, key, view);
            }
            if (argument.tag().writes()) {
                write(key, view, number, task.name());
            }
        }
    }

    /** A chip runtime looks up every argument before it inserts any. */
    private void inferOnChip(int number, Task task) {
        // Creator edges come first: they retain, so they win over a TensorMap edge to the same producer.
        for (Argument argument : task.arguments()) {
            Tensor tensor = argument.view().tensor();
            int creator = creator(tensor);
            if (creator >= 0) {
                link(number, task, program.tasks().get(creator).name(), creator, Source.CREATOR, tensor);
            }
        }
        for (Argument argument : task.arguments()) {
            View view = argument.view();
            if (argument.tag().reads() && !view.tensor().manualDep()) {
                int key = key(run, view.tensor());
                lookUp(number, task, key, view);
                if (argument.tag() == Tag.INOUT) {
                    map.removeCovered(key, view);
                }
            }
        }
        for (Argument argument : task.arguments()) {
            View view = argument.view();
            if (argument.tag().writes()
                    && argument.tag() != Tag.ALLOC
                    && !view.tensor().manualDep()) {
                write(key(run, view.tensor()), view, number, task.name());
            }
        }
    }

    private void lookUp(int number, Task task, int key, View view) {
        for (int entry : map.lookup(key, view)) {
            link(number, task, map.ownerName(entry), map.owner(entry), Source.TENSORMAP, view.tensor());
        }
    }

    /** Inserts an entry. On the host, that evicts those that it covers. */
    private void write(int key, View view, int owner, String ownerName) {
        if (writeEvictsAll) {
            map.remove(key, entry -> true);
        } else if (host) {
            map.removeCovered(key, view);
        }
        map.insert(key, view, owner, ownerName);
    }

    private void link(int number, Task task, String from, int producer, Source source, @Nullable Tensor tensor) {
        if (!from.equals(task.name()) && linked.add(from)) {
            boolean fixed = source != Source.TENSORMAP;
            edges.add(new Edge(from, task.name(), producer, number, source, tensor, fixed || host), fixed);
        }
    }

    /** Only the host keeps runs apart. */
    int key(int ofRun, Tensor tensor) {
        return map.key(host ? ofRun : 0, tensor);
    }

    int creator(Tensor tensor) {
        return creators.getOrDefault(tensor, -1);
    }

    int run(int task) {
        return runs.getInt(task);
    }

    boolean isManual(int task) {
        return manualTasks.get(task);
    }

    boolean isManual(Tensor tensor) {
        return tensor.manualDep() && !host;
    }

    Scopes scopes() {
        return scopes;
    }

    MapLog map() {
        return map;
    }

    EdgeTable edges() {
        return edges;
    }
}
