package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.PythonFile;
import dev.dagsh.kernel.value.Value;
import dev.dagsh.runtime.input.BadInputException;

/** The values that {@code -D} gives. Each is Python, read as if it stood beside the kernel. */
final class Definitions {
    private final Switches switches;
    private final Frame outer;
    private boolean reading;

    Definitions(Switches switches, Frame outer) {
        this.switches = switches;
        this.outer = outer;
    }

    /** The value given for a dotted name, as it is written here or as the kernel reaches it; else what it meant. */
    Meaning override(Expr expr, Meaning meaning, Frame frame) {
        Expr.Name first = switches.hasDefinitions() && !reading ? expr.firstOfDottedName() : null;
        if (first == null) {
            return meaning;
        }
        boolean outerConstant = Folding.constant(meaning) != null && frame.own(first.id()) == null;
        String text = meaning instanceof Meaning.Opaque opaque
                ? switches.definition(opaque.root().name())
                : null;
        if (text == null && (meaning instanceof Meaning.Opaque || outerConstant)) {
            text = switches.definition(expr.span().fingerprint());
        }
        return text == null ? meaning : Meaning.of(value(expr, text));
    }

    private Value value(Expr name, String text) {
        Boolean truth = Switches.truth(text);
        if (truth != null) {
            return Value.of(truth);
        }
        Expr written = PythonFile.expression(text);
        reading = true;
        Value constant = Folding.constant(Types.annotation(written, outer));
        reading = false;
        if (constant == null && !(written instanceof Expr.Name)) {
            throw new BadInputException(
                    "-D " + name.span().code() + " needs a constant, such as true, 3 or 'fast', not " + text);
        }
        return constant == null ? Value.Symbol.ofString(text) : constant;
    }
}
