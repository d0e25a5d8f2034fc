package dev.dagsh.kernel.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.kernel.Kernels;
import dev.dagsh.kernel.imports.Folders;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PythonTest {
    /** Run with {@code -Ddagsh.python=FOLDER}, the {@code lib/python3.12} of an installation. */
    @Test
    void readsEveryStatementOfTheStandardLibrary() {
        String library = System.getProperty("dagsh.python", "");
        assumeTrue(!library.isEmpty(), "no standard library");
        List<Path> files = Folders.pythonFiles(Path.of(library), damage -> {
                    throw damage;
                })
                .stream()
                .filter(file -> !Path.of(library)
                        .relativize(file)
                        .toString()
                        .matches("(.*/)?(tests?|idle_test|site-packages)/.*"))
                .toList();
        assertThat(files)
                .hasSizeGreaterThan(500)
                .allSatisfy(file ->
                        assertThat(damage(Kernels.read(file))).as("%s", file).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f'{x['a']!r:>{w}.{p}} {{}} {y = } \\N{BULLET} {f'{z}'} {a != b}' rf'\\{x}'",
                "f'''{\n  x  # why\n}''' f'{x:#x}' f'{(lambda: 1)()}' f'{x, y}' f'{ {1: 2}[1] }'",
                "type Pair[T: int, *Ts, **P] = tuple[T, *Ts]\ntype = match = case = 1\nmatch(x)\ncase[0]: int = 1",
                "class A[T](B[T], *more, metaclass=M, **options): ...",
                "async def f[T](a, /, b=1, *c: *Ts, d: int = 2, **e) -> T:\n async with x as (y, z), w: await q\n async for i in r: yield from i",
                "match x, y:\n case [1, *rest] | {'k': v, **others} if v > 0: pass\n case P(a, b=(2 | -3j) as c) as d:\n  pass\n case _: pass",
                "try: pass\nexcept* (A, B) as e: raise X from e\nelse: pass\nfinally: del a[0], b.c",
                "with (open(a) as f, open(b) as g,): pass",
                "for *a, b in *c, d: pass\nelse: pass\nwhile (n := f()): pass",
                "if lambda a, *, b=lambda: 1: a: pass",
                "x = {**a, 1: 2}, {*a}, {k: v async for k, v in z if k if v for w in k}, a[::2, ..., b:, *c], f(*a or b, **k)",
                "x = 1if y else 0x_Ff, 1_0.e-1_0j, 0o7, 1..real, .5, 00, a is not b not in c, -a ** -b, not a, (yield)",
                "from ... import (a as b, c,)\nfrom .d.e import *\nimport f.g as h, i\n@a[0].b\nclass C(): global é",
            })
    void readsAllOfPython(String code) {
        assertThat(damage(code)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"x = 1 +", "def f(a b): pass", "print 'x'", "if x\n  pass", "f'{}'", "x = 0x", "for x: pass"})
    void marksALineThatIsNotPython(String code) {
        assertThat(damage(code + "\ny = 1")).hasSize(1);
    }

    private static List<String> damage(String code) {
        return Stmt.flattened(PythonFile.parse(new Source("k.py", code)).statements()).stream()
                .filter(Stmt.Broken.class::isInstance)
                .map(broken -> broken.span().line() + ": "
                        + ((Stmt.Broken) broken).refusal().cause())
                .toList();
    }
}
