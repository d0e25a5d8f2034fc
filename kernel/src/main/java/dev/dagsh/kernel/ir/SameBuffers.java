package dev.dagsh.kernel.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which arrays the caller passes one buffer for. */
public final class SameBuffers {
    /** Each joined name, and the first name of its group. */
    private final Map<String, String> leaders = new LinkedHashMap<>();

    /** Each group lists names of one buffer. Groups that share a name are one. */
    public SameBuffers(List<List<String>> groups) {
        for (List<String> group : groups) {
            String leader = leaders.getOrDefault(group.get(0), group.get(0));
            for (String name : group) {
                String former = leaders.computeIfAbsent(name, unused -> name);
                leaders.replaceAll((member, current) -> current.equals(former) ? leader : current);
            }
        }
    }

    /** The name of the buffer that an array shares, or null if it shares none. Joined objects share each member. */
    public @Nullable String sharedBuffer(Root array) {
        String leader = leaders.get(array.name());
        Root parent = array.parent();
        if (leader != null || parent == null || leaders.isEmpty()) {
            return leader;
        }
        String above = sharedBuffer(parent);
        return above != null && array.name().startsWith(parent.name())
                ? above + array.name().substring(parent.name().length())
                : null;
    }

    /** Those of these arrays that are one buffer with another. */
    public List<Root> joinedTo(Root other, List<Root> arrays) {
        return sharedBuffer(other) == null
                ? List.of()
                : arrays.stream().filter(array -> joins(other, array)).toList();
    }

    /** Whether two different roots are one buffer. */
    public boolean joins(Root first, Root second) {
        String buffer = sharedBuffer(first);
        return buffer != null && !first.equals(second) && buffer.equals(sharedBuffer(second));
    }
}
