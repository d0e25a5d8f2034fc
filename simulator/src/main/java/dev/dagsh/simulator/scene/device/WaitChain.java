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

    private WaitChain() {}

    /** From the oldest task that has not completed, less the middle if it is long. */
    static List<Phrase> of(List<Device> devices) {
        for (Device device : devices) {
            for (int task = 0; task < device.run.tasks(); task++) {
                if (!device.runtime.isComplete(task)) {
                    return shortened(from(devices, device, task));
                }
            }
        }
        return List.of();
    }

    private static List<Phrase> from(List<Device> devices, Device first, int oldest) {
        List<Phrase> sentences = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Device device = first;
        for (int task = oldest; task != Wait.END && seen.add(device.run.inMachine(task)); ) {
            Wait wait = device.runtime.waitOf(task);
            sentences.add(wait.sentence());
            task = wait.next();
            device = wait.rank() == Wait.HERE ? device : devices.get(wait.rank());
        }
        return sentences;
    }

    private static List<Phrase> shortened(List<Phrase> sentences) {
        if (sentences.size() > 2 * LINKS_AT_EACH_END + 1) {
            List<Phrase> middle = sentences.subList(LINKS_AT_EACH_END, sentences.size() - LINKS_AT_EACH_END);
            Phrase elision = Phrase.of("... ", middle.size(), " more tasks wait, each for the next.");
            middle.clear();
            middle.add(elision);
        }
        return sentences;
    }
}
