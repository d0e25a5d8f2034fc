package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * What some run of a protocol has met, under one memory model. Each is a fact about the protocol, whichever run or
 * thread met it; so after a whole search, what has not been met cannot be.
 */
public final class Coverage {
    private final Protocol protocol;
    private final Set<String> reached = ConcurrentHashMap.newKeySet();
    private final Set<String> ignored = ConcurrentHashMap.newKeySet();
    private final Set<String> capped = ConcurrentHashMap.newKeySet();
    private final AtomicReferenceArray<Operation> firstAccesses;

    Coverage(Protocol protocol) {
        this.protocol = protocol;
        firstAccesses = new AtomicReferenceArray<>(protocol.cells().size());
    }

    /** The names of the {@code sometimes} conditions that have never held. */
    public List<String> unreached() {
        return protocol.sometimes().keySet().stream()
                .filter(name -> !reached.contains(name))
                .toList();
    }

    /** The cells that have had more stores than {@code c11} keeps for an actor that lags. */
    public List<String> capped() {
        return capped.stream().sorted().toList();
    }

    /** What the memory model has had to ignore, in words. */
    public List<String> ignored() {
        return ignored.stream().sorted().toList();
    }

    void reach(String name) {
        if (!reached.contains(name)) {
            reached.add(name);
        }
    }

    void cap(int cell) {
        capped.add(protocol.cells().name(cell));
    }

    void ignore(String what) {
        if (!ignored.contains(what) && ignored.add(what)) {
            protocol.code().warn(what + "; the memory model c11 checks them");
        }
    }

    /** As in C++, a cell is atomic or it is not. */
    void requireOneKind(Operation access) {
        Operation first = firstAccesses.get(access.cell());
        if (first == null && firstAccesses.compareAndSet(access.cell(), null, access)) {
            return;
        }
        first = firstAccesses.get(access.cell());
        if ((first.order() == Order.PLAIN) != (access.order() == Order.PLAIN)) {
            Operation plain = first.order() == Order.PLAIN ? first : access;
            Operation atomic = first.order() == Order.PLAIN ? access : first;
            throw new BadInputException(plain.placed(plain.name() + " is plain here, but atomic in " + atomic.stepName()
                    + "; give every access to it the order \"plain\", or none of them"));
        }
    }
}
