package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.protocol.Coverage;
import dev.dagsh.runtime.protocol.Learnt;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.runtime.protocol.ProtocolModel;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.strategy.RoundRobin;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A protocol in the place of a graph. */
public final class ProtocolScene implements Scene, SceneScript.Origin {
    /** Where a protocol comes from. It gives the same object for as long as its code is sure to do the same. */
    public interface Source extends SceneScript.Origin, Supplier<Protocol> {
        /** See {@link Scene#hash}. */
        String hash();

        /** Gives a new object from now on. */
        void forget();
    }

    /** What is known of a protocol, whatever the settings. It is its own lock. */
    private static final class Knowledge {
        final Map<MemoryModel, Long> expectedSteps = new EnumMap<>(MemoryModel.class);

        @Nullable
        Learnt learnt;
    }

    private static final int LONGEST_TRIAL = 10_000;
    /** For a protocol that outlasts the trial, and so probably never ends. */
    private static final int STEPS_IF_ENDLESS = 100;

    private final Source source;
    private final Settings settings;
    private final Knowledge known;

    /** The source is not asked for its protocol until that is needed. */
    public ProtocolScene(Source source, Settings settings) {
        this(source, settings, new Knowledge());
    }

    private ProtocolScene(Source source, Settings settings, Knowledge known) {
        this.source = source;
        this.settings = settings;
        this.known = known;
    }

    public Protocol protocol() {
        synchronized (known) {
            return source.get();
        }
    }

    public MemoryModel memoryModel() {
        return settings.memoryModel().orElseGet(() -> protocol().memoryModel());
    }

    /** What its runs have met so far. */
    public Coverage coverage() {
        return learnt().coverage(memoryModel());
    }

    private Learnt learnt() {
        synchronized (known) {
            Protocol protocol = source.get();
            if (known.learnt == null || !known.learnt.isOf(protocol)) {
                known.learnt = new Learnt(protocol);
                known.expectedSteps.clear();
            }
            return known.learnt;
        }
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public ProtocolScene with(Settings changed) {
        return new ProtocolScene(source, changed, known);
    }

    @Override
    public String hash() {
        return source.hash();
    }

    @Override
    public boolean parallel() {
        return true;
    }

    @Override
    public void forget() {
        source.forget();
    }

    @Override
    public Optional<String> outerVariables() {
        return Optional.of(protocol().code().written());
    }

    @Override
    public Model newModel() {
        synchronized (known) {
            Learnt learnt = learnt();
            long steps = known.expectedSteps.computeIfAbsent(
                    memoryModel(), model -> trialSteps(new ProtocolModel(learnt, model, 0)));
            return new ProtocolModel(learnt, memoryModel(), steps);
        }
    }

    /** Only a run can tell how long code is. This one is round-robin, and its verdict is of no account. */
    private long trialSteps(Model model) {
        Run run = new Run(model, Settings.DEFAULT);
        run.reset(0);
        RoundRobin turns = new RoundRobin();
        while (run.step(turns) == null) {
            if (run.steps() == LONGEST_TRIAL) {
                return STEPS_IF_ENDLESS;
            }
        }
        // A fault may have cut it short.
        return Math.max(run.steps(), 4L * protocol().actors().size());
    }

    @Override
    public SceneScript.Script script() {
        return source.script();
    }

    @Override
    public int call() {
        return source.call();
    }
}
