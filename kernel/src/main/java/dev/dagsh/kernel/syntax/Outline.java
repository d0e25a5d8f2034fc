package dev.dagsh.kernel.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Walks a file by its indentation, to find its kernels and the scopes around them. */
public final class Outline {
    /** Lines bind names through {@code binder}. Functions among them see {@code visible}, which is never a class. */
    private record Block(Iterator<Line> lines, Binder binder, Scope visible) {}

    private final Source source;
    private final List<Definition> kernels = new ArrayList<>();
    private final Deque<Block> open = new ArrayDeque<>();
    private final Set<String> decorators = new HashSet<>();

    private Outline(Source source) {
        this.source = source;
    }

    /** The functions decorated {@code @qd.kernel}, at any depth, in source order. */
    public static List<Definition> kernels(Source source) {
        Outline outline = new Outline(source);
        Scope module = new Scope(null);
        outline.open.push(new Block(Line.read(source).iterator(), new Binder(source, module), module));
        while (!outline.open.isEmpty()) {
            Block block = outline.open.element();
            if (block.lines.hasNext()) {
                outline.visit(block.lines.next(), block);
            } else {
                outline.open.pop();
            }
        }
        return outline.kernels;
    }

    private void visit(Line line, Block block) {
        boolean async = line.first().is("async") && line.tokens().size() > 1;
        List<Token> tokens = line.tokens().subList(async ? 1 : 0, line.tokens().size());
        boolean named = tokens.size() > 1 && tokens.get(1).isName();
        if (tokens.get(0).is("@")) {
            if (named) {
                decorators.add(decorator(tokens, block.binder.scope()));
            }
            return;
        }
        if (named && tokens.get(0).is("def")) {
            function(new Line(tokens, line.body()), block);
        } else if (named && tokens.get(0).is("class")) {
            block.binder.bind(tokens.get(1).text(), new Binding.Unknown());
            open.push(new Block(line.body().iterator(), new Binder(source, new Scope(block.visible)), block.visible));
        } else {
            block.binder.statement(tokens);
            open.push(new Block(line.body().iterator(), block.binder, block.visible));
        }
        decorators.clear();
    }

    private void function(Line header, Block block) {
        Definition definition = new Definition(source, header, block.visible);
        if (decorators.contains("qd.kernel")) {
            kernels.add(definition);
        }
        block.binder.bind(
                definition.name(),
                decorators.contains("qd.func") ? new Binding.Func(definition) : new Binding.Unknown());
        Binder inner = new Binder(source, new Scope(block.visible));
        inner.parameters(header.tokens());
        open.push(new Block(header.body().iterator(), inner, inner.scope()));
    }

    /** A decorator's dotted path, without its arguments and with its import followed. */
    private static String decorator(List<Token> tokens, Scope scope) {
        String first = tokens.get(1).text();
        StringBuilder path =
                new StringBuilder(scope.lookUp(first) instanceof Binding.Imported imported ? imported.path() : first);
        tokens.subList(2, Line.find(tokens, "(")).forEach(token -> path.append(token.text()));
        return path.toString();
    }
}
