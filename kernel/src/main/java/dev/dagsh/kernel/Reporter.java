package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.CacheKey;
import dev.dagsh.kernel.decide.Decision;
import dev.dagsh.kernel.decide.Objection;
import dev.dagsh.kernel.decide.Piece;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Verifies the cases of one kernel, and puts the results in terms of its source. */
final class Reporter {
    private final Definition kernel;
    private final Source home;
    private final SplitOptions options;
    private final SameBuffers same;
    private final Set<String> cache;

    Reporter(Definition kernel, SplitOptions options, SameBuffers same, Set<String> cache) {
        this.kernel = kernel;
        this.home = kernel.written().span().source();
        this.options = options;
        this.same = same;
        this.cache = cache;
    }

    KernelReport report(List<Cases.Case> cases) {
        return new KernelReport(
                kernel.name(),
                home.name(),
                kernel.written().span().line(),
                cases.stream().map(this::outcome).toList());
    }

    private Outcome outcome(Cases.Case decided) {
        Decision decision = decided.decision();
        Objection objection = decision.objection();
        Program program = decided.program();
        Verification verification = new Verification(null, "each construct can be compiled and cached alone");
        if (objection != null) {
            verification = new Verification(null, decision.isKnown() ? objection.detail() : placed(objection));
        } else if (options.verify() && program != null) {
            verification = Verification.of(program, decision.pieces(), same);
        }
        return new Outcome(
                decided.assumptions(),
                decision.constructs(),
                objection == null ? null : objection.reason(),
                verification.agrees(),
                verification.detail(),
                decided.exactDisagrees(),
                decision.distinct(),
                decision.passed().stream()
                        .map(span -> span.quote() + " (" + span.place(home) + ")")
                        .distinct()
                        .toList(),
                objection == null ? List.of() : excerpts(objection.marks()),
                program == null ? List.of() : launches(program, decision));
    }

    private String placed(Objection objection) {
        Span span = objection.marks().get(0).span();
        return span.place(home) + ", column " + span.column() + ": " + objection.detail();
    }

    private List<Outcome.Launch> launches(Program program, Decision decision) {
        boolean mayHit = decision.splits() && !cache.isEmpty();
        List<String> keys = mayHit ? CacheKey.of(program, decision.pieces()) : List.of();
        Buffers buffers = new Buffers(same);
        List<Outcome.Launch> launches = new ArrayList<>();
        for (Piece piece : decision.pieces()) {
            Span start = piece.own().isEmpty()
                    ? kernel.written().span()
                    : piece.own().get(0).span();
            boolean cached = mayHit && cache.contains(keys.get(launches.size()));
            launches.add(new Outcome.Launch(
                    start.source().name(),
                    start.line(),
                    start.quote(),
                    piece.copied(),
                    cached,
                    options.accesses() ? buffers.usedBy(piece) : List.of()));
        }
        return launches;
    }

    /** File by file, each in source order. */
    private static List<Outcome.Excerpt> excerpts(List<Objection.Mark> marks) {
        List<Source> files = marks.stream().map(mark -> mark.span().source()).toList();
        return marks.stream()
                .sorted(Comparator.<Objection.Mark>comparingInt(
                                mark -> files.indexOf(mark.span().source()))
                        .thenComparingInt(mark -> mark.span().start()))
                .map(Reporter::excerpt)
                .toList();
    }

    private static Outcome.Excerpt excerpt(Objection.Mark mark) {
        Span span = mark.span();
        String text = span.source().lineText(span.line());
        int length = Math.min(span.end() - span.start(), text.length() - span.column() + 1);
        return new Outcome.Excerpt(span.source().name(), span.line(), span.column(), length, text, mark.label());
    }
}
