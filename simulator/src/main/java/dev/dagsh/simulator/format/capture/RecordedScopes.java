package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.format.capture.ScopeStatsFile.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A capture with the scopes and sizes that the statistics beside it give back. Without any, it is as it was. */
record RecordedScopes(Graph graph, Settings settings) {
    private static final Pattern FOLDER = Pattern.compile("scope_stats");

    /** Only {@code size} depends on the statistics, so damage is noted in the capture, for that to refuse. */
    static RecordedScopes in(CaptureFolder folder, Graph graph, Settings settings) {
        try {
            return find(folder).map(file -> read(file, graph, settings)).orElse(new RecordedScopes(graph, settings));
        } catch (BadInputException e) {
            ScopeStats damaged =
                    new ScopeStats(ScopeStats.State.DAMAGED, List.of(), String.valueOf(e.getMessage()), false);
            return new RecordedScopes(graph.with(graph.tasks(), capture(graph).with(damaged)), settings);
        }
    }

    private static Optional<Path> find(CaptureFolder folder) {
        return folder.file(ScopeStatsFile.NAME)
                .or(() -> folder.entries(FOLDER).stream()
                        .filter(Files::isDirectory)
                        .flatMap(inner -> CaptureFolder.of(inner).file(ScopeStatsFile.NAME).stream())
                        .findFirst());
    }

    private static RecordedScopes read(Path path, Graph graph, Settings settings) {
        long[] ids = graph.tasks().stream()
                .mapToLong(task -> Objects.requireNonNull(task.origin()).id())
                .toArray();
        ScopeStatsFile file = ScopeStatsFile.read(path, ids);
        ScopeStats stats = file.stats(true);
        Graph scoped =
                stats.isUsable() ? nested(graph, capture(graph).with(stats), task -> file.scopeOf(ids[task])) : null;
        Settings sized = settings;
        for (Map.Entry<Resource, long[]> sizes : file.sizes().entrySet()) {
            try {
                sized = withSizes(sized, sizes.getKey(), sizes.getValue());
            } catch (BadInputException e) {
                throw e.at(path + ":1");
            }
        }
        return new RecordedScopes(
                scoped != null
                        ? scoped
                        : graph.with(graph.tasks(), capture(graph).with(file.stats(false))),
                sized);
    }

    /** A size of 0 is one that was not set, and the real default needs no setting. */
    private static Settings withSizes(Settings settings, Resource resource, long[] recorded) {
        long[] sizes = new long[Demand.ringsOf(settings.runtime())];
        Arrays.setAll(
                sizes,
                ring -> ring < recorded.length && recorded[ring] != 0 ? recorded[ring] : resource.size(settings, ring));
        if (IntStream.range(0, sizes.length).allMatch(ring -> sizes[ring] == resource.size(settings, ring))) {
            return settings;
        }
        return settings.with(
                resource.setting(settings.runtime()),
                Arrays.stream(sizes).mapToObj(Long::toString).collect(Collectors.joining(",")));
    }

    /**
     * The tasks in their scopes. Null if no program could have submitted them so: a scope would have to begin twice, or
     * to hold both manual and automatic tasks.
     */
    private static @Nullable Graph nested(Graph flat, Capture capture, IntFunction<@Nullable Scope> scopeOf) {
        BitSet manual = manualTasks(flat);
        Map<Scope, Boolean> isManual = new HashMap<>();
        for (int task = 0; task < flat.tasks().size(); task++) {
            isManual.putIfAbsent(scopeOf.apply(task), manual.get(task));
        }
        GraphBuilder graph = new GraphBuilder(capture);
        flat.tensors().forEach(graph::declare);
        Set<Scope> begun = new HashSet<>();
        List<Scope> open = List.of();
        for (int task = 0; task < flat.tasks().size(); task++) {
            List<Scope> path = pathTo(scopeOf.apply(task));
            while (graph.scopeDepth() > 0
                    && (graph.scopeDepth() > path.size()
                            || !path.get(graph.scopeDepth() - 1).equals(open.get(graph.scopeDepth() - 1)))) {
                graph.endScope();
            }
            for (Scope scope : path.subList(graph.scopeDepth(), path.size())) {
                if (!begun.add(scope)) {
                    return null;
                }
                graph.beginScope(graph.inManualScope() || isManual.getOrDefault(scope, false));
            }
            if (graph.inManualScope() != manual.get(task)) {
                return null;
            }
            graph.submit(flat.tasks().get(task));
            open = path;
        }
        while (graph.scopeDepth() > 0) {
            graph.endScope();
        }
        return graph.build();
    }

    /** As it is assembled, a capture has a scope for each task. */
    private static BitSet manualTasks(Graph flat) {
        BitSet manual = new BitSet();
        int task = 0;
        for (Op op : flat.ops()) {
            if (op instanceof Op.BeginScope scope) {
                manual.set(task++, scope.manual());
            }
        }
        return manual;
    }

    /** From just inside the root. */
    private static List<Scope> pathTo(@Nullable Scope innermost) {
        List<Scope> path = new ArrayList<>();
        for (Scope scope = innermost; scope != null && scope.depth > 0; scope = scope.parent) {
            path.add(0, scope);
        }
        return path;
    }

    private static Capture capture(Graph graph) {
        return Objects.requireNonNull(graph.capture());
    }
}
