package dev.dagsh.shell.definition;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;

/** The field or setter that picocli found an option or operand on. */
final class AnnotatedMember {
    private final Member member;

    /** The mixin fields that lead from the command to the object that has the member. */
    private final List<Field> mixins = new ArrayList<>();

    AnnotatedMember(Member member, Class<?> command) {
        this.member = member;
        ((AccessibleObject) member).setAccessible(true);
        if (!findOwner(command)) {
            throw new IllegalStateException(member + " is not reachable from " + command);
        }
    }

    void assign(Object command, Object value) {
        try {
            Object owner = command;
            for (Field mixin : mixins) {
                owner = mixin.get(owner);
            }
            if (member instanceof Field field) {
                field.set(owner, value);
            } else {
                ((Method) member).invoke(owner, value);
            }
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot set " + member, e);
        }
    }

    private boolean findOwner(Class<?> type) {
        if (member.getDeclaringClass().isAssignableFrom(type)) {
            return true;
        }
        for (Field field : type.getDeclaredFields()) {
            if (field.isAnnotationPresent(Mixin.class) && findOwner(field.getType())) {
                field.setAccessible(true);
                mixins.add(0, field);
                return true;
            }
        }
        return false;
    }
}
