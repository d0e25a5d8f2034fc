package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.CacheKey;
import dev.dagsh.kernel.decide.Decision;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Objection;
import dev.dagsh.kernel.decide.Piece;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Decides and verifies the kernels of one file, and puts the results in terms of its source. */
final class Reporter {
    private final Source source;
    private final SplitOptions options;
    private final SameBuffers same;
    private final Set<String> cache;

    Reporter(Source source, SplitOptions options, SameBuffers same, Set<String> cache) {
        this.source = source;
        this.options = options;
        this.same = same;
        this.cache = cache;
    }

    KernelReport unsupported(String name, UnsupportedException refusal) {
        Span span = refusal.span();
        String detail = "line " + source.line(span) + ", column " + source.column(span) + ": " + refusal.getMessage();
        return new KernelReport(
                name, 0, Reason.UNSUPPORTED, null, detail, false, List.of(excerpt(span, "")), List.of());
    }

    KernelReport decided(String name, Program program) {
        Decision decision = Decision.of(source, program, options.guard(), same);
        Objection objection = decision.objection();
        boolean exactDisagrees = options.guard() != Guard.EXACT
                && (Decision.of(source, program, Guard.EXACT, same).objection() == null) != (objection == null);
        List<KernelReport.Launch> launches = launches(program, decision);
        if (objection != null) {
            List<KernelReport.Excerpt> excerpts = objection.marks().stream()
                    .sorted(Comparator.comparingInt(mark -> mark.span().start()))
                    .map(mark -> excerpt(mark.span(), mark.label()))
                    .toList();
            return new KernelReport(
                    name,
                    decision.constructs(),
                    objection.reason(),
                    null,
                    objection.detail(),
                    exactDisagrees,
                    excerpts,
                    launches);
        }
        Verification verification = options.verify()
                ? Verification.of(program, decision.pieces(), same)
                : new Verification(null, "each construct can be compiled and cached alone");
        return new KernelReport(
                name,
                decision.constructs(),
                null,
                verification.agrees(),
                verification.detail(),
                exactDisagrees,
                List.of(),
                launches);
    }

    private List<KernelReport.Launch> launches(Program program, Decision decision) {
        boolean mayHit = decision.objection() == null && !cache.isEmpty();
        List<String> keys = mayHit ? CacheKey.of(program, decision.pieces()) : List.of();
        Buffers buffers = new Buffers(same);
        List<KernelReport.Launch> launches = new ArrayList<>();
        for (Piece piece : decision.pieces()) {
            Span start =
                    piece.own().isEmpty() ? new Span(0, 0) : piece.own().get(0).span();
            boolean cached = mayHit && cache.contains(keys.get(launches.size()));
            launches.add(new KernelReport.Launch(
                    source.line(start), source.quote(start), piece.copied(), cached, buffers.usedBy(piece)));
        }
        return launches;
    }

    private KernelReport.Excerpt excerpt(Span span, String label) {
        int line = source.line(span);
        int column = source.column(span);
        String text = source.lineText(line);
        int length = Math.min(span.end() - span.start(), text.length() - column + 1);
        return new KernelReport.Excerpt(line, column, length, text, label);
    }
}
