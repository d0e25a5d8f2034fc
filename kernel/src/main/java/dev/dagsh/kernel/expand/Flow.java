package dev.dagsh.kernel.expand;

/** Where expansion goes on after a statement. Only a static loop or a {@code return} makes it skip any. */
enum Flow {
    NEXT,
    CONTINUE,
    BREAK,
    RETURN
}
