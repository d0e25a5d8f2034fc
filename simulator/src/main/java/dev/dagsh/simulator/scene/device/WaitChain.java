package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.TaskRuntime.Wait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows who waits for whom in a run that is stuck, from rank to rank. */
final class WaitChain {
    private static final int LINKS_AT_EACH_END = 4;
    private static final int MOST_OTHER_LINKS = 12;

    /** @param forProducer whether it only follows an edge of the graph */
    private record Link(Phrase sentence, boolean forProducer) {}

    private WaitChain() {}

    /** From the oldest task that has not completed, less the middle of what is long. */
    static List<Phrase> of(List<Device> devices) {
        for (Device device : devices) {
            for (int task = 0; task < device.run.tasks(); task++) {
                if (!device.runtime.isComplete(task)) {
                    List<Link> links = from(devices, device, task);
                    return device.run.machine().hasWaits()
                            ? withShortEdges(links)
                            : shortened(links.stream().map(Link::sentence).toList(), LINKS_AT_EACH_END);
                }
            }
        }
        return List.of();
    }

    private static List<Link> from(List<Device> devices, Device first, int oldest) {
        List<Link> links = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Device device = first;
        for (int task = oldest; task != Wait.END && seen.add(device.run.inMachine(task)); ) {
            Wait wait = device.runtime.waitOf(task);
            boolean here = wait.rank() == Wait.HERE;
            links.add(new Link(
                    wait.sentence(),
                    here && wait.next() != Wait.END && device.run.plan().isPromised(task, wait.next())));
            task = wait.next();
            device = here ? device : devices.get(wait.rank());
        }
        return links;
    }

    /** The signals and the held cores explain such a hang, so the stretches of edges between them go first. */
    private static List<Phrase> withShortEdges(List<Link> links) {
        List<Phrase> sentences = new ArrayList<>();
        List<Phrase> edges = new ArrayList<>();
        for (Link link : links) {
            if (link.forProducer) {
                edges.add(link.sentence);
            } else {
                sentences.addAll(shortened(edges, 1));
                sentences.add(link.sentence);
                edges.clear();
            }
        }
        sentences.addAll(shortened(edges, 1));
        return shortened(sentences, MOST_OTHER_LINKS);
    }

    private static List<Phrase> shortened(List<Phrase> sentences, int atEachEnd) {
        int middle = sentences.size() - 2 * atEachEnd;
        if (middle <= 1) {
            return sentences;
        }
        List<Phrase> ends = new ArrayList<>(sentences.subList(0, atEachEnd));
        ends.add(Phrase.of("... ", middle, " more tasks wait, each for the next."));
        ends.addAll(sentences.subList(atEachEnd + middle, sentences.size()));
        return ends;
    }
}
