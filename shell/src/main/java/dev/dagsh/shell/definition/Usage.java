package dev.dagsh.shell.definition;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a command's picocli annotations cannot say about it. Every command has one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Usage {
    /** Lines to type at the prompt, from an empty workspace. Help shows them, and a test runs them. */
    String[] example();

    /** A command that takes a SOURCE also takes every setting as an option. */
    Sources sources() default Sources.NONE;

    /** The command only builds: it takes no {@code --json}, and answers at the prompt alone. */
    boolean builds() default false;

    /** Every word after the first operand is an operand too, even if it looks like an option. */
    boolean passesOn() default false;

    /** Its one operand is a name that may look like a path, so only a path that exists is a SOURCE. */
    boolean takesAnyName() default false;

    /** How many SOURCE operands may come before a command's own. */
    enum Sources {
        NONE,
        /** It is loaded before the command runs. */
        ONE,
        /** The command opens each in turn. */
        MANY
    }
}
