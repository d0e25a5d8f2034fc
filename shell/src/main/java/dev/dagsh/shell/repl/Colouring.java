package dev.dagsh.shell.repl;

import static org.jline.utils.AttributedStyle.DEFAULT;

import java.util.Arrays;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours the parts of a line. A later stretch paints over an earlier one. */
final class Colouring {
    static final AttributedStyle COMMAND = DEFAULT.foreground(AttributedStyle.CYAN);
    static final AttributedStyle KEYWORD = DEFAULT.foreground(AttributedStyle.MAGENTA);
    static final AttributedStyle TEXT = DEFAULT.foreground(AttributedStyle.GREEN);
    static final AttributedStyle NUMBER = DEFAULT.foreground(AttributedStyle.YELLOW);
    static final AttributedStyle WRONG = DEFAULT.foreground(AttributedStyle.RED);
    static final AttributedStyle COMMENT = DEFAULT.faint();

    private final String line;
    private final AttributedStyle[] styles;

    Colouring(String line) {
        this.line = line;
        styles = new AttributedStyle[line.length()];
        paint(0, line.length(), DEFAULT);
    }

    void paint(int start, int end, AttributedStyle style) {
        Arrays.fill(styles, start, end, style);
    }

    void paint(Word word, AttributedStyle style) {
        paint(word.start(), word.end(), style);
    }

    AttributedString result() {
        AttributedStringBuilder result = new AttributedStringBuilder(line.length());
        for (int i = 0; i < styles.length; i++) {
            result.style(styles[i]).append(line.charAt(i));
        }
        return result.toAttributedString();
    }
}
