package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.protocol.Precedents;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.runtime.protocol.ProtocolModel;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A protocol in the place of a graph. Its code belongs to one thread, and so does the scene. */
public final class ProtocolScene implements Scene, SceneScript.Origin {
    /** Where a protocol comes from. */
    public interface Source extends SceneScript.Origin, Supplier<Protocol> {
        /** See {@link Scene#hash}. */
        String hash();
    }

    /** What is learnt of a protocol, whatever the settings. */
    private static final class Learnt {
        final Precedents precedents = new Precedents();

        @Nullable
        Protocol protocol;

        long expectedSteps;
    }

    private static final int LONGEST_TRIAL = 10_000;
    /** For a protocol that outlasts the trial, and so probably never ends. */
    private static final int STEPS_IF_ENDLESS = 100;

    private final Source source;
    private final Settings settings;
    private final Learnt learnt;

    /** The source is not asked for its protocol until that is needed. */
    public ProtocolScene(Source source, Settings settings) {
        this(source, settings, new Learnt());
    }

    private ProtocolScene(Source source, Settings settings, Learnt learnt) {
        this.source = source;
        this.settings = settings;
        this.learnt = learnt;
    }

    public Protocol protocol() {
        if (learnt.protocol == null) {
            learnt.protocol = source.get();
        }
        return learnt.protocol;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public ProtocolScene with(Settings changed) {
        return new ProtocolScene(source, changed, learnt);
    }

    @Override
    public String hash() {
        return source.hash();
    }

    @Override
    public boolean parallel() {
        return false;
    }

    @Override
    public Model newModel() {
        if (learnt.expectedSteps == 0) {
            learnt.expectedSteps = trialSteps();
        }
        return new ProtocolModel(protocol(), learnt.precedents, learnt.expectedSteps);
    }

    /** Only a run can tell how long code is. This one is round-robin, and its verdict is of no account. */
    private long trialSteps() {
        Model model = new ProtocolModel(protocol(), learnt.precedents, 0);
        Run run = new Run(model, Settings.DEFAULT);
        run.reset(0);
        ActorSet awake = model.memory().sleep().awake();
        for (int actor = awake.next(0); run.step(actor) == null; actor = awake.after(actor)) {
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
