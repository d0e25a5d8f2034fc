package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Request;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.format.files.WholeFile;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a running command sees. Given a SOURCE, it sees a workspace that holds that source alone, and the
 * session's own stays as it is. Settings given as options hold for this call only.
 */
public final class Call {
    private final Session session;
    private final Request request;
    private final String place;
    private final Workspace workspace;
    private final Settings settings;
    private final Variation variation;

    /**
     * How one row of {@code --vary} departs from the request.
     *
     * @param source what the workspace was opened from, if it is the call's own
     */
    private record Variation(@Nullable String source, Map<Setting, String> settings, Defines defines) {
        static final Variation NONE = new Variation(null, Map.of(), Defines.NONE);
    }

    private Call(
            Session session,
            Request request,
            String place,
            Workspace workspace,
            Settings settings,
            Variation variation) {
        this.variation = variation;
        this.session = session;
        this.request = request;
        this.place = place;
        this.workspace = workspace;
        this.settings = settings;
    }

    static Call of(Session session, Request request, String place) {
        Workspace workspace = session.workspace();
        // A bad setting is refused here, before the wait for a large source.
        Call call = new Call(
                session, request, place, workspace, withOptions(workspace.settings(), request), Variation.NONE);
        if (request.sources().isEmpty()
                && request.definition().usage().sources() != Sources.NONE
                && !request.defines().values().isEmpty()) {
            throw new BadInputException("a define is for a script that is yet to run; name one as the SOURCE");
        }
        boolean opens =
                !request.sources().isEmpty() && request.definition().usage().sources() == Sources.ONE;
        return opens ? call.open(request.sources().get(0)) : call;
    }

    public Session session() {
        return session;
    }

    public Console console() {
        return session.console();
    }

    /** Whether {@code --json} was given. Only a command that prints as it goes needs to know. */
    public boolean json() {
        return request.json();
    }

    /** The SOURCE operands, as they were written. */
    public List<String> sources() {
        return request.sources();
    }

    /** This call, on a workspace that holds the source alone. */
    public Call open(String source) {
        return open(new Variation(source, variation.settings, variation.defines));
    }

    private Call open(Variation changes) {
        Workspace own = session.open(
                Objects.requireNonNull(changes.source), request.defines().with(changes.defines));
        Settings all = withOptions(own.settings(), request);
        for (Map.Entry<Setting, String> varied : changes.settings.entrySet()) {
            all = all.with(varied.getKey(), varied.getValue());
        }
        return new Call(session, request, place, own, all, changes);
    }

    /** This call, with one more setting changed. */
    public Call with(Setting setting, String value) {
        Map<Setting, String> varied = new LinkedHashMap<>(variation.settings);
        varied.put(setting, value);
        Variation changes = new Variation(variation.source, varied, variation.defines);
        return new Call(session, request, place, workspace, settings.with(setting, value), changes);
    }

    /** This call, with its source loaded under one more define. */
    public Call withDefine(String name, String value) {
        Variation changes = new Variation(variation.source, variation.settings, variation.defines.with(name, value));
        if (changes.source == null || value.equals(defines().values().get(name))) {
            return new Call(session, request, place, workspace, settings, changes);
        }
        if (changes.source.equals("-")) {
            throw new BadInputException(
                    "--vary " + Defines.PREFIX + name + " loads its source for each row; name a file");
        }
        return open(changes);
    }

    /** What the scripts that it loads are told. */
    public Defines defines() {
        return request.defines().with(variation.defines);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** The workspace's settings, and over them those given as options. */
    public Settings settings() {
        return settings;
    }

    /** Whether any setting was given as an option. */
    public boolean setsOptions() {
        return !request.settings().isEmpty();
    }

    public GraphBuilder builder() {
        return workspace.builder();
    }

    public Graph graph() {
        return workspace.builder().build();
    }

    public Inference inference() {
        return workspace.inference(settings);
    }

    /** What to run. Warns, once a session, of what would make the result mislead. */
    public Scene scene() {
        Scene scene = workspace.scene(settings);
        if (workspace.holdsGraph()) {
            warnOfIdleDefects();
            Capture capture = builder().capture();
            if (capture != null) {
                session.warnOnce(whatRunLacks(capture.scopeStats()) + "; edit puts a cohort back"
                        + runtimeGuess()
                                .map(guess -> ". Its runtime is " + guess)
                                .orElse(""));
            }
            Workspace.Warnings warnings = workspace.warningsOfScene();
            warnings.hazards().forEach(session::warnOnce);
            warnings.pastLimit()
                    .ifPresent(need -> session.warnOnce(
                            "limits", "the real runtime would stop, as the graph needs " + need + "; see size"));
            warnIfEmpty();
        }
        return scene;
    }

    private static String whatRunLacks(@Nullable ScopeStats stats) {
        if (stats != null && stats.inGraph()) {
            return "a capture has no cohorts or allocations, so the run follows its recorded edges and scopes";
        }
        return "a capture has no scopes, cohorts or allocations, so the run follows its recorded edges"
                + " and gives each task a scope of its own"
                + (stats == null || stats.problem().isEmpty() ? "" : " (" + stats.problem() + ")");
    }

    /** What to run, for a command that needs a graph. */
    public GraphScene graphScene() {
        if (!(scene() instanceof GraphScene graph)) {
            throw new BadInputException(
                    request.definition().name() + " needs a graph, and a protocol has taken its place");
        }
        return graph;
    }

    /** The runtime and why, if it was chosen for a capture that names none. */
    public Optional<String> runtimeGuess() {
        Capture capture = workspace.holdsGraph() ? builder().capture() : null;
        return Optional.ofNullable(capture)
                .map(Capture::loaded)
                .filter(loaded -> loaded.settings().runtime() == settings.runtime()
                        && !request.settings().containsKey(Setting.RUNTIME))
                .map(Capture.Loaded::guess)
                .map(why -> Spelling.of(settings.runtime()) + ", a guess: " + why);
    }

    /** Warns, and returns the warning, if the graph is a capture whose own run is predicted badly. */
    public @Nullable String warnOfPoorPrediction() {
        String doubt = workspace.scene(settings) instanceof GraphScene graph ? Prediction.doubtAbout(graph) : null;
        if (doubt != null) {
            console().warning(doubt);
        }
        return doubt;
    }

    /** Warns that a clean result says nothing, because there is no task. */
    public void warnIfEmpty() {
        if (builder().tasks().isEmpty()) {
            session.warnOnce("the graph has no tasks; name a SOURCE, or submit some with task");
        }
    }

    /** At the prompt, names the hazard of the task that was just submitted. Scripts hear of it when they run. */
    public void warnOfNewHazard() {
        if (session.atPrompt() && settings.hazards() != Settings.Hazards.IGNORE) {
            workspace.hazardOfLastTask(settings).ifPresent(session::warnAnew);
        }
    }

    /** Warns of each defect that is switched on, but is not in this runtime. */
    public void warnOfIdleDefects() {
        for (Defect defect : settings.defects()) {
            if (!settings.has(defect)) {
                List<String> runtimes =
                        defect.runtimes().stream().map(Spelling::of).toList();
                session.warnOnce(Spelling.of(defect) + " has no effect on " + Spelling.of(settings.runtime())
                        + "; it is a defect of " + String.join(" and ", runtimes));
            }
        }
    }

    /** Keeps a run for the commands that look into the last one. Null forgets it. */
    public void remember(@Nullable LastRun run) {
        session.workspace().setLastRun(run);
    }

    public LastRun lastRun() {
        LastRun run = workspace.lastRun();
        if (run == null) {
            throw new BadInputException("there is no run to look into; dispatch first, or name a dump");
        }
        return run;
    }

    /** The line that gives a command on this call's scene and settings, to be typed where this one was. */
    public String again(String command, String... options) {
        // A single run is shown whatever is allowed.
        Settings heeded =
                command.equals("dispatch") ? settings.withThatOf(Setting.ALLOW, workspace.settings()) : settings;
        Again again = new Again(workspace, heeded, command, List.of(options));
        return session.atPrompt() && sources().isEmpty() ? again.inWorkspace() : again.standingAlone();
    }

    /**
     * Claims a file for the command to write. Call it before the long work, and after opening the sources. It refuses a
     * file that cannot be written, a source, another output, and a script or capture unless that is what is written.
     */
    public Output output(Path file, FileKind kind) {
        return session.files().claim(file, kind, workspace.sources());
    }

    /** Claims and writes a file whose name only the work has told. A refusal follows the result, as a failure does. */
    public void writeBesideResult(Path file, WholeFile.Content content) {
        try {
            output(file, FileKind.OTHER).write(content);
        } catch (BadInputException refusal) {
            session.files().noteFailure(refusal);
        }
    }

    /** As {@link #output}, but the file may be the one that the graph came from, if it stays of the same kind. */
    public Output outputInPlace(Path file, FileKind kind) {
        boolean own = sources().isEmpty()
                || WholeFile.isSame(file, Parameter.path(sources().get(0), session.folder()));
        boolean inPlace = own && kind != FileKind.OTHER && FileKind.of(file, session.commands()) == kind;
        return inPlace ? session.files().claimEvenASource(file, kind) : output(file, kind);
    }

    /** The result of a command that only builds: this answer at the prompt, and nothing elsewhere. */
    public Result reply(Result answer) {
        return session.atPrompt() ? answer : Result.NONE;
    }

    public void warn(String message) {
        console().warning(placed(message));
    }

    /** The message, led by the script and line if the command is in one. */
    public String placed(String message) {
        return place.isEmpty() ? message : place + ": " + message;
    }

    private static Settings withOptions(Settings base, Request request) {
        Settings settings = base;
        for (Map.Entry<Setting, String> option : request.settings().entrySet()) {
            Setting setting = option.getKey();
            boolean adds =
                    setting == Setting.ALLOW && !request.definition().name().equals("set");
            settings = settings.with(setting, (adds ? base.text(setting) + "," : "") + option.getValue());
        }
        return settings;
    }
}
