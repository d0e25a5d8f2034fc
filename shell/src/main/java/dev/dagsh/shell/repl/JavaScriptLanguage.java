package dev.dagsh.shell.repl;

import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.js.JavaScript;
import dev.dagsh.shell.session.ExitRequest;
import dev.dagsh.shell.session.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** JavaScript on the same workspace. The value of what is typed is printed. */
final class JavaScriptLanguage implements Language {
    /** Enough to colour a line and to find its open brackets. Whether it is valid is the engine's to say. */
    private static final Pattern TOKEN = Pattern.compile("//[^\n]*|/\\*(?s:.*?)(?:\\*/|\\z)"
            + "|\"(?:[^\"\\\\\n]++|\\\\.)*+\"?|'(?:[^'\\\\\n]++|\\\\.)*+'?|`(?:[^`\\\\]++|\\\\.)*+`?"
            + "|[\\w$.]+|[(){}\\[\\]]");

    private static final Pattern DECLARED = Pattern.compile("\\b(?:let|const|class)\\s+([\\w$]+)");
    private static final Set<String> KEYWORDS = Set.of(("async await break case catch class const continue default"
                    + " delete do else false finally for function if import in instanceof let new null of return"
                    + " switch this throw true try typeof undefined var while yield")
            .split(" ", 0));

    private final Session session;
    private final JavaScript javaScript;

    /** These are no properties of the global object, so the engine cannot list them. */
    private final Set<String> declared = new HashSet<>();

    JavaScriptLanguage(Session session, JavaScript javaScript) {
        this.session = session;
        this.javaScript = javaScript;
    }

    @Override
    public String name() {
        return "js";
    }

    @Override
    public boolean isIncomplete(String text) {
        return !text.isBlank() && javaScript.isIncomplete(session, text);
    }

    @Override
    public Word wordBefore(String text, int cursor) {
        int start = cursor;
        while (start > 0 && (Character.isJavaIdentifierPart(text.charAt(start - 1)) || text.charAt(start - 1) == '.')) {
            start--;
        }
        return new Word(text.substring(start, cursor), start, cursor);
    }

    @Override
    public List<Candidate> candidates(String text, int cursor) {
        Word word = wordBefore(text, cursor);
        Offers offers = new Offers(word.text());
        int dot = word.text().lastIndexOf('.');
        if (dot >= 0) {
            List<String> path = List.of(word.text().substring(0, dot).split("\\.", -1));
            javaScript.members(session, path).forEach(offers.after(dot + 1)::addOpen);
        } else if (!optionKeys(text.substring(0, word.start()), offers)) {
            javaScript.members(session, List.of()).forEach(offers::addOpen);
            declared.forEach(offers::addOpen);
        }
        // Letter case matters here, or "ma" would stop between map and Math.
        return offers.candidates().stream()
                .filter(offer -> offer.value().startsWith(word.text()))
                .toList();
    }

    @Override
    public String escape(String candidate) {
        return candidate;
    }

    @Override
    public AttributedString highlight(String text) {
        Colouring colouring = new Colouring(text);
        TOKEN.matcher(text)
                .results()
                .forEach(token -> colouring.paint(token.start(), token.end(), style(token.group())));
        return colouring.result();
    }

    @Override
    public void run(String text) {
        AtomicReference<ExitRequest> exit = new AtomicReference<>();
        session.attempt(() -> {
            try {
                String value = javaScript.evaluate(session, text);
                session.console().out().printData(value == null ? "" : value + "\n");
                DECLARED.matcher(text).results().forEach(name -> declared.add(name.group(1)));
            } catch (ExitRequest request) {
                exit.set(request);
            }
        });
        if (exit.get() != null) {
            throw exit.get();
        }
    }

    /** Offers a command's options where a key of its options object is due, and tells whether one is. */
    private boolean optionKeys(String before, Offers offers) {
        String code = before.stripTrailing();
        if (!code.endsWith("{") && !code.endsWith(",")) {
            return false;
        }
        Deque<String> open = new ArrayDeque<>();
        String previous = "";
        for (Matcher token = TOKEN.matcher(code); token.find(); previous = token.group()) {
            switch (token.group()) {
                case "(" -> open.push(previous);
                case "{", "[" -> open.push(token.group());
                case ")", "}", "]" -> open.poll();
                default -> {}
            }
        }
        Definition command =
                "{".equals(open.poll()) && !open.isEmpty() ? JavaScript.command(session, open.pop()) : null;
        if (command != null) {
            JavaScript.optionKeys(command).forEach(key -> offers.add(key + ":"));
        }
        return command != null;
    }

    private AttributedStyle style(String token) {
        char first = token.charAt(0);
        if (first == '/') {
            return Colouring.COMMENT;
        } else if (first == '"' || first == '\'' || first == '`') {
            return Colouring.TEXT;
        } else if (Character.isDigit(first)) {
            return Colouring.NUMBER;
        } else if (KEYWORDS.contains(token)) {
            return Colouring.KEYWORD;
        }
        return JavaScript.command(session, token) != null ? Colouring.COMMAND : AttributedStyle.DEFAULT;
    }
}
