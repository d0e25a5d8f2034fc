package dev.dagsh.kernel.syntax;

import java.util.Set;

/** A word of Python. {@code depth} counts the brackets around it; a bracket is outside itself. */
record Token(Kind kind, String text, Span span, int depth) {
    private static final Set<String> KEYWORDS = Set.of(
            "False",
            "None",
            "True",
            "and",
            "as",
            "assert",
            "async",
            "await",
            "break",
            "class",
            "continue",
            "def",
            "del",
            "elif",
            "else",
            "except",
            "finally",
            "for",
            "from",
            "global",
            "if",
            "import",
            "in",
            "is",
            "lambda",
            "nonlocal",
            "not",
            "or",
            "pass",
            "raise",
            "return",
            "try",
            "while",
            "with",
            "yield");
    private static final Set<String> AUGMENTED =
            Set.of("+=", "-=", "*=", "/=", "//=", "%=", "**=", "@=", "&=", "|=", "^=", "<<=", ">>=");

    enum Kind {
        WORD,
        NUMBER,
        STRING,
        SYMBOL,
        END_OF_LINE
    }

    boolean is(String expected) {
        return text.equals(expected);
    }

    boolean isOutermost(String expected) {
        return depth == 0 && is(expected);
    }

    boolean isName() {
        return kind == Kind.WORD && !KEYWORDS.contains(text);
    }

    boolean isAugmentedAssignment() {
        return AUGMENTED.contains(text);
    }
}
