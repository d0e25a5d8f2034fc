package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Region.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the cells of a {@link Memory} while a model is built, and knows their names afterwards. */
public final class Layout {
    private static final int MOST_CELLS = 1 << 28;

    private final Memory memory;
    private final List<Region> regions = new ArrayList<>();
    private final List<Local> locals = new ArrayList<>();
    private Rank rank = Rank.ONLY;
    private int size;

    Layout(Memory memory) {
        this.memory = memory;
    }

    /** The cells from here on belong to this rank, and are named for it. Ranks come in order. */
    public void begin(Rank next) {
        rank = next;
        if (next.number() > 0) {
            memory.sleep().beginRank(size);
        }
    }

    /** The rank that is being laid out. */
    Rank rank() {
        return rank;
    }

    public Cell cell(String name, Format value) {
        return cell(name, Kind.SHARED, value);
    }

    public Cell cell(String name, Kind kind, Format value) {
        return new Cell(memory, add(rank.mark(name), kind, 1, null, value).base());
    }

    public Cells cells(String name, long length, Format index, Format value) {
        return cells(name, Kind.SHARED, length, index, value);
    }

    public Cells cells(String name, Kind kind, long length, Format index, Format value) {
        return new Cells(memory, add(name, kind, length, index, value));
    }

    /** Cells that each hold a constant of an enum, at first its first. */
    public <E extends Enum<E>> States<E> states(String name, int length, Format index, E[] constants) {
        return new States<>(cells(name, length, index, Format.of(constants)), constants);
    }

    public GhostCells ghosts(String name, long length, Format index, Format value) {
        return new GhostCells(
                memory, add(name, Kind.GHOST, length, index, value).base());
    }

    /** Its name is that of its actor and more, and so says its rank already. */
    public Local local(String name, Format value) {
        Local local = new Local(add(name, Kind.PRIVATE, 1, null, value).base());
        locals.add(local);
        return local;
    }

    void bindLocals(long[] cells) {
        locals.forEach(local -> local.bind(cells));
    }

    /** The address of every {@link Local}, ascending. */
    public int[] locals() {
        return locals.stream().mapToInt(Local::address).toArray();
    }

    private Region add(String name, Kind kind, long length, @Nullable Format index, Format value) {
        if (size + length > MOST_CELLS) {
            throw new BadInputException("the model would need more than the limit of " + MOST_CELLS
                    + " memory cells; use fewer tasks, edges or blocks");
        }
        Region region = new Region(name, kind, size, (int) length, index == null ? null : rank.mark(index), value);
        if (length > 0) {
            regions.add(region);
        }
        size += (int) length;
        return region;
    }

    /** How many cells there are so far. */
    public int size() {
        return size;
    }

    /** In address order. */
    public List<Region> regions() {
        return Collections.unmodifiableList(regions);
    }

    public Region regionOf(int address) {
        int low = 0;
        int high = regions.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (regions.get(middle).base() <= address) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return regions.get(low);
    }

    public String nameOf(int address) {
        return regionOf(address).cellName(address);
    }

    public String show(int address, long value) {
        return regionOf(address).value().show(value);
    }

    /** The cell's name, with any task that its index stands for. */
    public Phrase mention(int address) {
        Region region = regionOf(address);
        Phrase name = Phrase.cell(address, region.name());
        Format index = region.index();
        return index == null ? name : Phrase.of(name, "[", index.phrase(address - (long) region.base()), "]");
    }

    /** Such as {@code state[A] = running}. */
    public Phrase mention(int address, long value) {
        return Phrase.of(mention(address), " = ", regionOf(address).value().phrase(value));
    }
}
