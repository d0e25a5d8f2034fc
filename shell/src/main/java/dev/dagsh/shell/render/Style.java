package dev.dagsh.shell.render;

import org.fusesource.jansi.Ansi;

/** The roles that colour marks. */
public enum Style {
    PLAIN,
    GOOD,
    BAD,
    WARNING,
    STRONG,
    FAINT,
    /** Something to type. */
    COMMAND;

    String paint(String text) {
        Ansi ansi = new Ansi();
        Ansi start = switch (this) {
            case PLAIN -> ansi;
            case GOOD -> ansi.fgGreen();
            case BAD -> ansi.bold().fgRed();
            case WARNING -> ansi.fgYellow();
            case STRONG -> ansi.bold();
            case FAINT -> ansi.a(Ansi.Attribute.INTENSITY_FAINT);
            case COMMAND -> ansi.fgCyan();
        };
        return start.a(text).reset().toString();
    }
}
