package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Decision;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Objection;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.kernel.expand.Expansion;
import dev.dagsh.kernel.expand.Switches;
import dev.dagsh.kernel.imports.Modules;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides one kernel under each setting that its top level hangs on. */
final class Cases {
    static final int MOST = 64;

    /** One setting of the kernel. It has no {@code program} if it could not be expanded. */
    record Case(
            Map<String, Boolean> assumptions, @Nullable Program program, Decision decision, boolean exactDisagrees) {}

    private final Definition kernel;
    private final Modules modules;
    private final Guard guard;
    private final SameBuffers same;
    private final Predicate<Decision> needsBodies;
    private @Nullable UnsupportedException tooLargeToOpen;

    /** @param needsBodies whether the caller must have all of the kernel inlined, though the decision does not */
    Cases(Definition kernel, Modules modules, Guard guard, SameBuffers same, Predicate<Decision> needsBodies) {
        this.kernel = kernel;
        this.modules = modules;
        this.guard = guard;
        this.same = same;
        this.needsBodies = needsBodies;
    }

    List<Case> under(Switches given) {
        List<Case> cases = new ArrayList<>();
        Deque<Switches> waiting = new ArrayDeque<>(List.of(given));
        Set<String> asked = new LinkedHashSet<>();
        while (!waiting.isEmpty()) {
            if (cases.size() + waiting.size() > MOST) {
                String problem = "it is past the limit of " + MOST + " settings to try; fix some of these with -D: "
                        + String.join(", ", asked);
                return List.of(
                        refused(given, new UnsupportedException(kernel.written().span(), problem)));
            }
            Switches switches = waiting.pop();
            try {
                cases.add(decide(switches));
            } catch (UnsupportedException refusal) {
                cases.add(refused(switches, refusal));
            } catch (Switches.Open question) {
                waiting.push(question.cases().get(1));
                waiting.push(question.cases().get(0));
                asked.addAll(waiting.element().assumptions().keySet());
            }
        }
        return cases;
    }

    /** Calls inside containers are inlined only if they could matter, and a kernel too large for that does without. */
    private Case decide(Switches switches) {
        Program outline = Expansion.expand(kernel, modules, switches, Expansion.Depth.TOP_LEVEL);
        Decision decision = decide(outline, guard);
        Decision exact = guard == Guard.EXACT ? decision : decide(outline, Guard.EXACT);
        boolean enough = decision.isFirm() && exact.isFirm() && !needsBodies.test(decision);
        if (enough || outline.unseen().isEmpty()) {
            return decided(switches, outline, decision, exact);
        }
        if (tooLargeToOpen == null) {
            try {
                Program full = Expansion.expand(kernel, modules, switches, Expansion.Depth.EVERYWHERE);
                decision = decide(full, guard);
                return decided(switches, full, decision, guard == Guard.EXACT ? decision : decide(full, Guard.EXACT));
            } catch (UnsupportedException refusal) {
                tooLargeToOpen = refusal;
            }
        }
        if (!decision.isKnown()) {
            throw tooLargeToOpen;
        }
        return decided(switches, outline, decision, exact);
    }

    private Decision decide(Program program, Guard under) {
        return Decision.of(kernel.written().span().source(), program, under, same);
    }

    private static Case decided(Switches switches, Program program, Decision decision, Decision exact) {
        boolean disagrees = decision.isKnown() && exact.isKnown() && decision.splits() != exact.splits();
        return new Case(switches.assumptions(), program, decision, disagrees);
    }

    private static Case refused(Switches switches, UnsupportedException refusal) {
        Objection objection =
                new Objection(Reason.UNSUPPORTED, refusal.cause(), List.of(new Objection.Mark(refusal.span(), "")));
        return new Case(switches.assumptions(), null, Decision.unknown(objection), false);
    }
}
