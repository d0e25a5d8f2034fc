package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The edges and the TensorMap of a graph that is still being built. It follows its builder by itself: each question
 * first takes in what was added since the last, and starts over after an edit or a rewind. Other settings need
 * another instance.
 */
public final class Inference implements Promises {
    /** An entry of the TensorMap. */
    public record Entry(View view, String owner, int run) {}

    private final GraphBuilder builder;
    private final Settings settings;
    private @Nullable Derivation actual;
    private @Nullable Derivation undisturbed;
    private int revision;

    public Inference(GraphBuilder builder, Settings settings) {
        this.builder = builder;
        this.settings = settings;
    }

    public List<Edge> edges() {
        return List.copyOf(current().edges().all());
    }

    /** What a task waits for: one edge a producer, or in a capture, every recorded edge. */
    public List<Edge> edgesInto(int task) {
        return current().edges().into(task);
    }

    /** The owners of the entries that a view overlaps, newest first, each once. */
    public List<String> lookup(View view, int run) {
        Derivation now = current();
        MapLog map = now.map();
        return map.peek(now.key(run, view.tensor()), view)
                .intStream()
                .mapToObj(map::ownerName)
                .distinct()
                .toList();
    }

    /** The entries now in the map, oldest first. */
    public List<Entry> entries() {
        MapLog map = current().map();
        return IntStream.range(0, map.entries())
                .filter(map::isListed)
                .mapToObj(entry -> new Entry(map.view(entry), map.ownerName(entry), map.run(entry)))
                .toList();
    }

    /** What is allowed in a task's submit, but is likely to be a mistake. */
    public List<String> warnings(int task) {
        if (settings.runtime() != RuntimeKind.TMR) {
            return List.of();
        }
        Derivation now = current();
        List<Task> tasks = builder.tasks();
        List<String> warnings = new ArrayList<>();
        for (Argument argument : tasks.get(task).arguments()) {
            Tensor tensor = argument.view().tensor();
            int creator = now.creator(tensor);
            if (creator >= 0 && !argument.view().isEmpty() && now.scopes().endedBefore(creator, task)) {
                warnings.add(tasks.get(task).name() + " names " + tensor + " after the scope of its creator "
                        + tasks.get(creator).name() + " has ended, so tmr may have freed it; end that scope later");
            }
        }
        return warnings.stream().distinct().toList();
    }

    @Override
    public Program graph() {
        return builder;
    }

    @Override
    public int[] promised(int task) {
        Derivation now = current();
        if (now.mayBreakPromises()) {
            now = undisturbed != null ? undisturbed : Derivation.promised(builder, settings);
            undisturbed = null;
            undisturbed = now.catchUp();
        }
        return now.edges().producers(task);
    }

    @Override
    public int[] producers(int task) {
        return current().edges().producers(task);
    }

    @Override
    public int run(int task) {
        return current().run(task);
    }

    @Override
    public boolean isManual(int task) {
        return current().isManual(task);
    }

    @Override
    public boolean isManual(Tensor tensor) {
        return current().isManual(tensor);
    }

    private Derivation current() {
        Derivation known = actual;
        if (known == null || revision != builder.revision()) {
            known = Derivation.actual(builder, settings);
            undisturbed = null;
            revision = builder.revision();
        }
        actual = null; // A refusal part of the way through an op must not leave half of it behind.
        actual = known.catchUp();
        return known;
    }
}
