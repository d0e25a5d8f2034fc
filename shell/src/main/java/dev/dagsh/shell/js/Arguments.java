package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Request;
import dev.dagsh.shell.definition.TakesData;
import dev.dagsh.shell.definition.TakesKernel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Fills a request from a function's arguments: operands first, then an object of options with camelCase keys. */
final class Arguments {
    private static final Pattern DASHED = Pattern.compile("[-.]([a-z])");

    private Arguments() {}

    /** {@code next-run} as {@code nextRun}, and {@code --sync-start} as {@code syncStart}. */
    static String camelCase(String name) {
        String bare = name.startsWith("--") ? name.substring(2) : name;
        return DASHED.matcher(bare).replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /** The function that a call gives as its option {@code kernel}, if it does. */
    static @Nullable Value kernel(Value[] arguments) {
        Value last = arguments.length == 0 ? null : arguments[arguments.length - 1];
        Value kernel = last != null && last.hasMember("kernel") ? last.getMember("kernel") : null;
        return kernel != null && kernel.canExecute() ? kernel : null;
    }

    /** Takes all but a {@link #kernel}. */
    static void fill(Request request, Value[] arguments) {
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            Value argument = arguments[i];
            boolean last = i == arguments.length - 1;
            if (argument.isString()) {
                operands.add(argument.asString());
            } else if (last && isObject(argument)) {
                options(request, argument, true);
            } else if (request.definition().name().equals("set")) {
                operands.add(settingValue("the value", argument));
            } else if (!(last && argument.isNull())) {
                operands.addAll(texts(
                        "argument " + (i + 1) + " of " + request.definition().name(), argument));
            }
        }
        request.finish(operands);
    }

    private static void options(Request request, Value options, boolean outermost) {
        for (String key : options.getMemberKeys()) {
            Value value = options.getMember(key);
            if (outermost && notInWords(request, key, value)) {
                continue;
            }
            Parameter option = request.definition().signature().option(key.equals("kernelName") ? "kernel" : key);
            Setting setting = option == null ? request.setting(key) : null;
            if (option == null && setting == null && !(outermost && (key.equals("args") || key.equals("json")))) {
                throw request.unknownOption(key, Arguments::camelCase);
            }
            if (value.isNull()) {
                continue;
            }
            if (key.equals("seed")) {
                requireExactSeed(request, value);
            }
            if (option != null) {
                option(request, option, key, value);
            } else if (setting != null) {
                request.set(setting, settingValue(key, value));
            } else if (key.equals("args")) {
                inOrder(request, value);
            }
        }
    }

    /** Deals with an option that only JavaScript can give, and tells whether this is one. */
    private static boolean notInWords(Request request, String key, Value value) {
        if (key.equals("data") && request.command() instanceof TakesData tensor) {
            if (!value.isNull()) {
                tensor.setData(TensorData.read(value));
            }
            return true;
        }
        boolean kernel = key.equals("kernel") && request.command() instanceof TakesKernel;
        if (kernel && !value.isNull() && !value.canExecute()) {
            throw new BadInputException(
                    "kernel must be a function, such as ({ args, block }) => { ... }; a kernel's name goes under kernelName");
        }
        return kernel;
    }

    /** {@code args: [{in: "X"}, {out: "Y"}]} gives options in an order that one object's keys could not. */
    private static void inOrder(Request request, Value list) {
        boolean valid = list.hasArrayElements();
        for (long i = 0; valid && i < list.getArraySize(); i++) {
            valid = isObject(list.getArrayElement(i));
            if (valid) {
                options(request, list.getArrayElement(i), false);
            }
        }
        if (!valid) {
            throw new BadInputException("args must be an array of objects, such as [{in: \"X\"}, {out: \"Y\"}]");
        }
    }

    private static void option(Request request, Parameter option, String key, Value value) {
        if (value.isString()) {
            request.set(option, value.asString());
        } else if (option.spec().paramLabel().contains("=") && isObject(value)) {
            for (String name : value.getMemberKeys()) {
                assignments(option, name, value.getMember(name)).forEach(text -> request.set(option, text));
            }
        } else if (option.repeats()) {
            texts(key, value).forEach(text -> request.set(option, text));
        } else {
            request.set(option, String.join(",", texts(key, value)));
        }
    }

    /** One key of an object, as {@code NAME=VALUE}. A define's name and text are the user's, and stay as they are. */
    private static List<String> assignments(Parameter option, String name, Value value) {
        if (option.name().equals("--define") || Defines.nameIn(name) != null) {
            return value.isNull() ? List.of() : List.of(name + "=" + String.join(",", texts(name, value)));
        } else if (name.equals("define") && isObject(value)) {
            return value.getMemberKeys().stream()
                    .flatMap(key -> assignments(option, Defines.PREFIX + key, value.getMember(key)).stream())
                    .toList();
        }
        return List.of(name.replaceAll("([A-Z])", "-$1") + "=" + settingValue(name, value));
    }

    /** A sweep may start anywhere, but one run must be the very one that was meant. */
    private static void requireExactSeed(Request request, Value seed) {
        if (seed.fitsInDouble()
                && Math.abs(seed.asDouble()) > Protocol.MAX_VALUE
                && !seed.getMetaObject().getMetaSimpleName().equals("bigint")
                && !request.definition().name().equals("sweep")) {
            throw new BadInputException(
                    "a seed from 2^53 on is rounded in a number; give it as a string, or with an n");
        }
    }

    private static String settingValue(String what, Value value) {
        if (!value.hasArrayElements()) {
            return value.isBoolean() ? (value.asBoolean() ? "on" : "off") : text(what, value);
        }
        List<String> values = new ArrayList<>();
        for (long i = 0; i < value.getArraySize(); i++) {
            Value item = value.getArrayElement(i);
            values.add(item.isBoolean() ? settingValue(what, item) : text(what, item));
        }
        return values.isEmpty() ? "none" : String.join(",", values);
    }

    static List<String> texts(String what, Value value) {
        if (!value.hasArrayElements()) {
            return List.of(text(what, value));
        }
        List<String> texts = new ArrayList<>();
        for (long i = 0; i < value.getArraySize(); i++) {
            texts.add(text(what, value.getArrayElement(i)));
        }
        return texts;
    }

    /** A value as it would be written in a command. */
    static String text(String what, Value value) {
        if (value.isString()) {
            return value.asString();
        } else if (value.isBoolean()) {
            return Boolean.toString(value.asBoolean());
        } else if (value.fitsInLong()) {
            return Long.toString(value.asLong());
        } else if (value.fitsInBigInteger()) {
            return value.asBigInteger().toString();
        } else if (value.fitsInDouble() && Double.isFinite(value.asDouble())) {
            return BigDecimal.valueOf(value.asDouble()).stripTrailingZeros().toPlainString();
        }
        String found = value.canExecute() ? "a function" : value.hasArrayElements() ? "an array" : "an object";
        throw new BadInputException(what + " must be a string or a number, not "
                + (value.isNull() || value.isNumber() ? value.toString() : found));
    }

    private static boolean isObject(Value value) {
        return value.hasMembers()
                && !value.isNull()
                && !value.hasArrayElements()
                && !value.canExecute()
                && !value.isString();
    }
}
