package dev.dagsh.shell.definition;

import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.Spelling;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's own operands and options, from its picocli model. Made once, and shared by all calls. */
public final class Signature {
    private final String name;
    private final Usage usage;
    private final Constructor<?> constructor;
    private final CommandSpec spec;
    private final List<Parameter> operands = new ArrayList<>();
    private final List<Parameter> options = new ArrayList<>();
    private final List<Parameter> requiredOptions = new ArrayList<>();
    private final Map<String, Parameter> byKey = new HashMap<>();

    Signature(String name, Class<?> type, Usage usage) {
        this.name = name;
        this.usage = usage;
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw new LinkageError(type + " needs a constructor without parameters", e);
        }
        constructor.setAccessible(true);
        spec = CommandSpec.forAnnotatedObject(newInstance(constructor));
        for (PositionalParamSpec operand : spec.positionalParameters()) {
            operands.add(Parameter.annotated(operand, type));
        }
        inOrder(spec.options()).forEach(option -> options.add(Parameter.annotated(option, type)));
        if (TakesTaskOptions.class.isAssignableFrom(type)) {
            Arrays.stream(TaskOption.values()).map(Parameter::of).forEach(options::add);
        }
        if (usage.sources() != Usage.Sources.NONE || LoadsScripts.class.isAssignableFrom(type)) {
            options.add(Parameter.define());
        }
        for (Parameter parameter : options) {
            if (isRequired(parameter)) {
                requiredOptions.add(parameter);
            }
            for (String spelling : ((OptionSpec) parameter.spec()).names()) {
                byKey.put(Spelling.key(spelling), parameter);
            }
        }
    }

    /** Java does not keep the order of setters, so those give an {@code order}. They come before the fields. */
    private static List<OptionSpec> inOrder(List<OptionSpec> options) {
        List<OptionSpec> sorted = new ArrayList<>(options);
        sorted.sort((a, b) -> Integer.compareUnsigned(a.order(), b.order()));
        return sorted;
    }

    static boolean isRequired(Parameter parameter) {
        return parameter.spec().isOption()
                ? parameter.spec().required()
                : parameter.spec().arity().min() > 0;
    }

    public List<Parameter> operands() {
        return operands;
    }

    public List<Parameter> options() {
        return options;
    }

    /** The option of that name, in any letter case, with or without dashes. */
    public @Nullable Parameter option(String optionName) {
        return byKey.get(Spelling.key(optionName));
    }

    String name() {
        return name;
    }

    Usage usage() {
        return usage;
    }

    CommandSpec spec() {
        return spec;
    }

    List<Parameter> requiredOptions() {
        return requiredOptions;
    }

    Object newCommand() {
        return newInstance(constructor);
    }

    private static Object newInstance(Constructor<?> constructor) {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make " + constructor.getDeclaringClass(), e);
        }
    }
}
