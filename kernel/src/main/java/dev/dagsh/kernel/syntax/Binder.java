package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records in a scope the names that its lines bind. It goes by tokens alone, as the lines may be any Python. */
final class Binder {
    private static final Binding UNKNOWN = new Binding.Unknown();

    private final Source source;
    private final Scope scope;
    private final Map<String, Scope> declaredOuter = new HashMap<>();

    Binder(Source source, Scope scope) {
        this.source = source;
        this.scope = scope;
    }

    Scope scope() {
        return scope;
    }

    void bind(String name, Binding binding) {
        declaredOuter.getOrDefault(name, scope).bind(name, declaredOuter.containsKey(name) ? UNKNOWN : binding);
    }

    /** Binds the parameters in the header of a {@code def}. */
    void parameters(List<Token> header) {
        for (int i = 1; i < header.size(); i++) {
            Token token = header.get(i);
            if (token.depth() == 1
                    && token.isName()
                    && List.of("(", ",", "*", "**").contains(header.get(i - 1).text())) {
                bind(token.text(), UNKNOWN);
            }
        }
    }

    void statement(List<Token> tokens) {
        List<Token> rest = tokens.subList(1, tokens.size());
        switch (tokens.get(0).text()) {
            case "import" -> imports("", rest);
            case "from" -> {
                int keyword = Line.find(rest, "import");
                imports(
                        joined(rest.subList(0, keyword)) + ".",
                        rest.subList(Math.min(keyword + 1, rest.size()), rest.size()));
            }
            case "global", "nonlocal" -> {
                for (Token name : rest) {
                    declaredOuter.put(
                            name.text(), scope.outer(name.text(), tokens.get(0).is("global")));
                }
            }
            case "for" -> targets(rest.subList(0, Line.find(rest, "in")));
            case "del" -> targets(rest);
            default -> {
                assignment(tokens);
                namedInPassing(tokens);
            }
        }
    }

    private void imports(String from, List<Token> tokens) {
        List<Token> item = new ArrayList<>();
        for (Token token : tokens) {
            if (token.is(",")) {
                imported(from, item);
                item.clear();
            } else if (!token.is("(") && !token.is(")")) {
                item.add(token);
            }
        }
        imported(from, item);
    }

    private void imported(String from, List<Token> item) {
        if (item.isEmpty()) {
            return;
        }
        boolean renamed = item.size() > 2 && item.get(item.size() - 2).is("as");
        String path = from + joined(item.subList(0, renamed ? item.size() - 2 : 1));
        String name = item.get(renamed ? item.size() - 1 : 0).text();
        bind(name, new Binding.Imported(path.replaceFirst("^quadrants\\b", "qd")));
    }

    private void assignment(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).isAugmentedAssignment()) {
                targets(tokens.subList(0, i));
                return;
            }
        }
        List<List<Token>> sides = Line.cut(tokens, "=");
        for (int i = 0; i < sides.size() - 1; i++) {
            List<Token> target = sides.get(i);
            assign(target.subList(0, Line.find(target, ":")), sides.get(sides.size() - 1));
        }
    }

    private void assign(List<Token> target, List<Token> value) {
        List<List<Token>> names = Line.cut(target, ",");
        if (!names.stream().allMatch(name -> name.size() == 1 && name.get(0).isName())) {
            targets(target);
        } else if (target.size() == 1) {
            bind(target.get(0).text(), new Binding.Assigned(() -> ExpressionParser.tryParse(source, value)));
        } else {
            for (int i = 0; i < names.size(); i++) {
                int index = i;
                bind(names.get(i).get(0).text(), new Binding.Assigned(() -> item(value, index)));
            }
        }
    }

    private @Nullable Expr item(List<Token> value, int index) {
        Expr whole = ExpressionParser.tryParse(source, value);
        if (whole instanceof Expr.Sequence sequence && index < sequence.items().size()) {
            return sequence.items().get(index);
        }
        return whole == null
                ? null
                : new Expr.Subscript(whole, List.of(new Expr.Int(index, whole.span())), whole.span());
    }

    /** Binds the bare names of a target list: {@code a} and {@code b} in {@code (a, b), c.d, e[f]}. */
    private void targets(List<Token> tokens) {
        int trailerDepth = Integer.MAX_VALUE;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.depth() > trailerDepth) {
                continue;
            }
            String before = i > 0 ? tokens.get(i - 1).text() : ",";
            String after = i + 1 < tokens.size() ? tokens.get(i + 1).text() : ",";
            boolean startsTarget = List.of(",", "(", "[", "*").contains(before);
            trailerDepth = !startsTarget && (token.is("[") || token.is("(")) ? token.depth() : Integer.MAX_VALUE;
            if (token.isName() && startsTarget && List.of(",", ")", "]").contains(after)) {
                bind(token.text(), UNKNOWN);
            }
        }
    }

    /** Binds {@code x} in {@code with f() as x} and in {@code (x := 1)}. */
    private void namedInPassing(List<Token> tokens) {
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i - 1).is("as") && tokens.get(i).isName()) {
                bind(tokens.get(i).text(), UNKNOWN);
            } else if (tokens.get(i).is(":=") && tokens.get(i - 1).isName()) {
                bind(tokens.get(i - 1).text(), UNKNOWN);
            }
        }
    }

    private static String joined(List<Token> tokens) {
        return tokens.stream().map(Token::text).collect(Collectors.joining());
    }
}
