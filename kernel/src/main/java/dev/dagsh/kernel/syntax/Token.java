package dev.dagsh.kernel.syntax;

import java.util.Set;

/** A word of Python. {@code depth} counts the brackets around it; a bracket is outside itself. The text of a string is one quote. */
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
        NAME,
        KEYWORD,
        NUMBER,
        STRING,
        SYMBOL,
        END_OF_LINE
    }

    static Kind kindOf(String word) {
        return KEYWORDS.contains(word) ? Kind.KEYWORD : Kind.NAME;
    }

    boolean is(String expected) {
        return text.equals(expected);
    }

    boolean isOutermost(String expected) {
        return depth == 0 && is(expected);
    }

    boolean isName() {
        return kind == Kind.NAME;
    }

    boolean isAugmentedAssignment() {
        return AUGMENTED.contains(text);
    }
}
