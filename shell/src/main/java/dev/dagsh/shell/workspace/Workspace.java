package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.capacity.Unenforced;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A graph or another scene in its place, its settings, and what the last run came to. */
public final class Workspace {
    private static final int MOST_UNDOS = 1000;

    /**
     * The source that built all of the graph.
     *
     * @param operand how a command names it
     * @param settings as the source left them
     */
    public record Origin(String operand, Defines defines, Settings settings) {}

    /** What is to be run, at one moment. */
    private record Content(
            GraphBuilder builder,
            GraphBuilder.Mark mark,
            @Nullable Scene standIn) {
        /** A record's own equals is linked on first use, which would add a tenth to the time of a short command. */
        boolean isAt(Workspace workspace) {
            return builder == workspace.builder && builder.isAt(mark) && Objects.equals(standIn, workspace.standIn);
        }
    }

    private record Loaded(Origin origin, Content content) {}

    private record State(
            Content content, Settings settings, @Nullable Loaded loaded, List<Path> sources) {}

    private record Inferred(GraphBuilder builder, Settings settings, Inference inference) {}

    private record Planned(
            Graph graph, GraphScene scene, @Nullable Warnings warnings) {}

    /** A graph's first hazards, and what it needs past a limit of the real runtime. */
    public record Warnings(List<String> hazards, Optional<String> pastLimit) {}

    /** A command under way. The commands of a script that it loads can be undone one by one until it ends. */
    private static final class Transaction {
        final @Nullable Transaction outer;
        final Deque<State> history = new ArrayDeque<>(0);
        boolean isChange;
        boolean undid;

        Transaction(@Nullable Transaction outer) {
            this.outer = outer;
        }
    }

    private final HazardNotices hazards = new HazardNotices();
    private GraphBuilder builder = new GraphBuilder();
    private @Nullable Scene standIn;
    private Settings settings = Settings.DEFAULT;
    private @Nullable Loaded loaded;
    private List<Path> sources = List.of();
    private @Nullable LastRun lastRun;
    private @Nullable Verdict lastVerdict;
    private Transaction transaction = new Transaction(null);
    private @Nullable Inferred inferred;
    private @Nullable Planned planned;

    /** The graph as it grows. Refuses if another scene has taken its place. */
    public GraphBuilder builder() {
        if (standIn != null) {
            throw new BadInputException("the workspace holds a protocol, not a graph; start a graph with reset");
        }
        return builder;
    }

    /** Whether there is a graph, perhaps an empty one, and no other scene in its place. */
    public boolean holdsGraph() {
        return standIn == null;
    }

    public Settings settings() {
        return settings;
    }

    public void setSettings(Settings settings) {
        this.settings = settings;
    }

    /** The edges and the map under these settings. Asking again after more tasks costs only what was added. */
    public Inference inference(Settings under) {
        if (inferred == null || inferred.builder != builder() || !same(inferred.settings, under)) {
            inferred = new Inferred(builder(), under, new Inference(builder, under));
        }
        return inferred.inference;
    }

    /** A warning of the hazard, if any, that the task just submitted has with an earlier one. */
    public Optional<String> hazardOfLastTask(Settings under) {
        return hazards.ofLastTask(builder(), inference(under));
    }

    /** For the graph that {@link #scene} last gave. */
    public Warnings warningsOfScene() {
        Planned now = Objects.requireNonNull(planned);
        Warnings warnings = now.warnings;
        if (warnings == null) {
            Plan plan = now.scene.plan();
            Settings under = now.scene.settings();
            warnings = new Warnings(HazardNotices.of(plan, under), Unenforced.passedBy(plan, under));
            planned = new Planned(now.graph, now.scene, warnings);
        }
        return warnings;
    }

    /** What a run under these settings runs. */
    public Scene scene(Settings under) {
        if (standIn != null) {
            return standIn.with(under);
        }
        Graph graph = builder.build();
        if (planned == null || !planned.graph.equals(graph) || !same(planned.scene.settings(), under)) {
            graph.requireRunnable();
            planned = null; // Two plans of a large graph need not fit in memory together.
            planned = new Planned(graph, new GraphScene(graph, under), null);
        }
        return planned.scene;
    }

    /** Empties the workspace, settings too. */
    public void reset() {
        replace(new GraphBuilder());
        settings = Settings.DEFAULT;
    }

    /** Puts another graph, such as a capture, in the place of all but the settings. */
    public void replace(GraphBuilder graph) {
        builder = graph;
        standIn = null;
        sources = List.of();
        lastRun = null;
        lastVerdict = null;
    }

    /** Puts a scene that is no graph, such as a user's protocol, in the place of all but the settings. */
    public void replace(Scene scene) {
        replace(new GraphBuilder());
        standIn = scene;
    }

    /** Whether nothing has been built or set. */
    public boolean isPristine() {
        return standIn == null
                && builder.ops().isEmpty()
                && builder.tensors().isEmpty()
                && Arrays.stream(Setting.values()).noneMatch(settings::isSet);
    }

    /** Notes that loading this SOURCE alone gives the workspace as it is now. */
    public void setOrigin(String operand, Defines defines) {
        loaded = new Loaded(new Origin(operand, defines, settings), content());
    }

    /** Null unless one source built the graph, and nothing but settings has changed since. */
    public @Nullable Origin origin() {
        return loaded != null && loaded.content.isAt(this) ? loaded.origin : null;
    }

    /** The files that were loaded into it. */
    public List<Path> sources() {
        return sources;
    }

    public void addSource(Path file) {
        if (!sources.contains(file)) {
            sources = Stream.concat(sources.stream(), Stream.of(file)).toList();
        }
    }

    public @Nullable LastRun lastRun() {
        return lastRun;
    }

    public void setLastRun(@Nullable LastRun run) {
        lastRun = run;
    }

    public @Nullable Verdict lastVerdict() {
        return lastVerdict;
    }

    public void setLastVerdict(Verdict verdict) {
        lastVerdict = verdict;
    }

    /** Runs a command. If it throws, nothing has changed; if not, {@link #undo} takes back all that it changed. */
    public <T> T transaction(Supplier<T> command) {
        State before = state();
        LastRun runBefore = lastRun;
        Verdict verdictBefore = lastVerdict;
        Transaction outer = transaction;
        transaction = new Transaction(outer);
        try {
            T result = command.get();
            if (!transaction.undid && (transaction.isChange || changedSince(before))) {
                outer.history.push(before);
                if (outer.history.size() > MOST_UNDOS) {
                    outer.history.removeLast();
                }
            }
            return result;
        } catch (RuntimeException | Error failure) {
            restore(before);
            lastRun = runBefore;
            lastVerdict = verdictBefore;
            throw failure;
        } finally {
            transaction = outer;
        }
    }

    /** Makes the running command one step of {@link #undo}, even if it leaves all as it was. */
    public void countAsChange() {
        transaction.isChange = true;
    }

    /** Takes back the last command before the running one that could change the graph or the settings. */
    public void undo() {
        Transaction outer = transaction.outer;
        if (outer == null || outer.history.isEmpty()) {
            throw new BadInputException("there is nothing to undo");
        }
        restore(outer.history.pop());
        transaction.undid = true;
    }

    private Content content() {
        return new Content(builder, builder.mark(), standIn);
    }

    private State state() {
        return new State(content(), settings, loaded, sources);
    }

    private boolean changedSince(State before) {
        return !before.content.isAt(this) || !same(before.settings, settings);
    }

    private void restore(State state) {
        builder = state.content.builder;
        builder.rewind(state.content.mark);
        standIn = state.content.standIn;
        settings = state.settings;
        loaded = state.loaded;
        sources = state.sources;
    }

    /** This is asked for every task submitted, and is nearly always about one object. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean same(Settings a, Settings b) {
        return a == b || a.equals(b);
    }
}
