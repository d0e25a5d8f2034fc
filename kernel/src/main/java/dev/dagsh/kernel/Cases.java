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
import dev.dagsh.kernel.syntax.Source;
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

    /** One setting of the kernel. It has no {@code program} if it could not be expanded. */
    record Case(
            Map<String, Boolean> assumptions, @Nullable Program program, Decision decision, boolean exactDisagrees) {}

    private final Definition kernel;
    private final Modules modules;
    private final Guard guard;
    private final SameBuffers same;
    private final Predicate<Decision> needsBodies;
    private boolean opensAll;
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
        Deque<Switches> waiting = new ArrayDeque<>(List.of(given.copy()));
        Set<String> asked = new LinkedHashSet<>();
        while (!waiting.isEmpty()) {
            Switches switches = waiting.pop();
            Case decided = attempt(switches);
            asked.addAll(switches.assumptions().keySet());
            if (cases.size() + waiting.size() + switches.alternatives().size() >= Switches.MOST_CASES) {
                String problem = "it is past the limit of " + Switches.MOST_CASES
                        + " settings to try; fix some of these with -D: " + String.join(", ", asked);
                return List.of(
                        refused(given, new UnsupportedException(kernel.written().span(), problem)));
            }
            if (decided == null) {
                waiting.push(switches);
            } else {
                cases.add(decided);
                switches.alternatives().forEach(waiting::push);
            }
        }
        return cases;
    }

    /** Null if it must be tried again. */
    private @Nullable Case attempt(Switches switches) {
        try {
            return decide(switches);
        } catch (UnsupportedException refusal) {
            return refused(switches, refusal);
        } catch (Switches.Stale again) {
            return null;
        }
    }

    /** Calls inside containers are inlined only if they could matter, and a kernel too large for that does without. */
    private Case decide(Switches switches) {
        if (!opensAll) {
            Program outline = Expansion.expand(kernel, modules, switches, Expansion.Depth.TOP_LEVEL);
            Decision decision = Decision.ifFirm(home(), outline, guard, same);
            Decision exact = guard == Guard.EXACT ? decision : Decision.ifFirm(home(), outline, Guard.EXACT, same);
            if (decision != null && exact != null && (outline.unseen().isEmpty() || !needsBodies.test(decision))) {
                return decided(switches, outline, decision, exact);
            }
            // The other cases are much like this one.
            opensAll = true;
        }
        if (tooLargeToOpen == null) {
            try {
                return decide(switches, Expansion.expand(kernel, modules, switches, Expansion.Depth.EVERYWHERE));
            } catch (UnsupportedException refusal) {
                // If the top level is at fault, this throws the same refusal, and other cases may still be opened.
                Expansion.expand(kernel, modules, switches, Expansion.Depth.TOP_LEVEL);
                tooLargeToOpen = refusal;
            }
        }
        Case outlined = decide(switches, Expansion.expand(kernel, modules, switches, Expansion.Depth.TOP_LEVEL));
        return outlined.decision.isKnown() ? outlined : refused(switches, tooLargeToOpen);
    }

    private Case decide(Switches switches, Program program) {
        Decision decision = Decision.of(home(), program, guard, same);
        Decision exact = guard == Guard.EXACT ? decision : Decision.of(home(), program, Guard.EXACT, same);
        return decided(switches, program, decision, exact);
    }

    private Source home() {
        return kernel.written().span().source();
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
