package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** The written forms of a view: NumPy's slices, and a strided form for what no slice can say. */
final class ViewSyntax {
    private static final String ELLIPSIS = "...";

    private ViewSyntax() {}

    static View parse(String text, Function<String, Tensor> tensors) {
        int nameEnd = 0;
        while (nameEnd < text.length() && text.charAt(nameEnd) != '[' && text.charAt(nameEnd) != '.') {
            nameEnd++;
        }
        String name = text.substring(0, nameEnd).strip();
        if (name.isEmpty()) {
            throw new BadInputException("'" + text + "' is not a view; write a tensor or a slice, such as K[0:8, :]");
        }
        View view = tensors.apply(name).whole();
        try {
            return applySuffixes(view, text.substring(nameEnd).strip());
        } catch (BadInputException e) {
            throw e.at(text);
        }
    }

    private static View applySuffixes(View whole, String suffixes) {
        View view = whole;
        String rest = suffixes;
        while (!rest.isEmpty()) {
            int close = rest.indexOf(']');
            if (rest.regionMatches(true, 0, ".T", 0, 2)) {
                view = transpose(view);
                rest = rest.substring(2).strip();
            } else if (rest.startsWith("[") && close > 0) {
                String inside = rest.substring(1, close);
                view = inside.contains("=") ? parseStrided(view.tensor(), inside) : slice(view, inside);
                rest = rest.substring(close + 1).strip();
            } else {
                throw new BadInputException(
                        rest.startsWith("[") ? "the [ is never closed" : "expected [ or .T at '" + rest + "'");
            }
        }
        return view;
    }

    private static View transpose(View view) {
        int rank = view.rank();
        long[] shape = new long[rank];
        long[] strides = new long[rank];
        for (int axis = 0; axis < rank; axis++) {
            shape[axis] = view.size(rank - 1 - axis);
            strides[axis] = view.stride(rank - 1 - axis);
        }
        return new View(view.tensor(), view.dtype(), view.version(), view.offset(), shape, strides, view + ".T");
    }

    private static View slice(View view, String inside) {
        String[] written = inside.split(",", -1);
        StringJoiner text = new StringJoiner(", ", view + "[", "]");
        for (int i = 0; i < written.length; i++) {
            written[i] = written[i].strip();
            text.add(written[i].replace(" ", ""));
        }
        String[] indices = onePerAxis(written, view.rank());
        long[] shape = new long[view.rank()];
        long[] strides = new long[view.rank()];
        long offset = view.offset();
        int rank = 0;
        for (int axis = 0; axis < indices.length; axis++) {
            Range range = Range.parse(indices[axis], axis, view.size(axis));
            offset += range.start() * view.stride(axis);
            if (indices[axis].contains(":")) {
                shape[rank] = range.count();
                strides[rank++] = range.step() * view.stride(axis);
            }
        }
        if (rank == 0) { // A single element is a view of length one.
            shape[rank] = 1;
            strides[rank++] = 1;
        }
        return new View(
                view.tensor(),
                view.dtype(),
                view.version(),
                offset,
                Arrays.copyOf(shape, rank),
                view.shareStrides(Arrays.copyOf(strides, rank)),
                text.toString());
    }

    /** Fills in {@code :} for the axes that an ellipsis, or the end of the list, stands for. */
    private static String[] onePerAxis(String[] written, int rank) {
        int ellipsis = Arrays.asList(written).indexOf(ELLIPSIS);
        int given = ellipsis < 0 ? written.length : written.length - 1;
        if (given > rank) {
            throw new BadInputException(given + " indices for " + rank + (rank == 1 ? " dimension" : " dimensions"));
        }
        int leading = ellipsis < 0 ? given : ellipsis;
        int trailing = given - leading;
        String[] indices = new String[rank];
        Arrays.fill(indices, ":");
        System.arraycopy(written, 0, indices, 0, leading);
        System.arraycopy(written, written.length - trailing, indices, rank - trailing, trailing);
        return indices;
    }

    /** The positions that one index or {@code start:stop:step} picks. Unlike NumPy, it refuses to clamp. */
    private record Range(long start, long count, long step) {
        static Range parse(String index, int axis, long size) {
            String[] parts = index.split(":", -1);
            if (index.isEmpty() || parts.length > 3) {
                throw new BadInputException("'" + index + "' is neither an index nor start:stop:step");
            }
            long start = position(parts[0], 0, size);
            long stop = parts.length == 1 ? start + 1 : position(parts[1], size, size);
            long step = parts.length < 3 || parts[2].isBlank() ? 1 : number(parts[2]);
            if (step < 1) {
                throw new BadInputException("the step of " + index + " must be at least 1");
            }
            if (start < 0 || start > size || stop < 0 || stop > size) {
                throw new BadInputException(index + " is out of range: axis " + axis + " has size " + size);
            }
            if (stop < start) {
                throw new BadInputException(index + " ends before it starts");
            }
            return new Range(start, Math.floorDiv(stop - start - 1, step) + 1, Math.min(step, Math.max(1, size)));
        }

        private static long position(String text, long whenAbsent, long size) {
            if (text.isBlank()) {
                return whenAbsent;
            }
            long position = number(text);
            return position < 0 ? position + size : position;
        }

        private static long number(String text) {
            try {
                return Long.parseLong(text.strip());
            } catch (NumberFormatException e) {
                throw new BadInputException("'" + text.strip() + "' is not a whole number", e);
            }
        }
    }

    /** Writes {@code K[offset=42, shape=2x3, strides=8x1]}, with a dtype and version where they differ. */
    static String strided(View view) {
        return view.tensor() + "[offset=" + Long.toUnsignedString(view.offset())
                + ", shape=" + Dimensions.format(view.shape())
                + ", strides=" + Dimensions.format(view.strides())
                + (view.dtype() == view.tensor().dtype() ? "" : ", dtype=" + view.dtype())
                + (view.version() == 0 ? "" : ", version=" + view.version())
                + "]";
    }

    private static View parseStrided(Tensor tensor, String inside) {
        long offset = 0;
        long[] shape = tensor.shape();
        long[] strides = null;
        DType dtype = tensor.dtype();
        int version = 0;
        for (String field : inside.split(",", -1)) {
            int equals = field.indexOf('=');
            String value = field.substring(equals + 1).strip();
            switch (field.substring(0, Math.max(equals, 0)).strip().toLowerCase(Locale.ROOT)) {
                case "offset" -> offset = unsigned(value);
                case "shape" -> shape = Dimensions.parse(value);
                case "strides" -> strides = Dimensions.parse(value);
                case "dtype" -> dtype = DType.parse(value);
                case "version" -> version = (int) Quantities.integer("version", value, 0, Integer.MAX_VALUE);
                default ->
                    throw new BadInputException(
                            "expected offset=, shape=, strides=, dtype= or version= at '" + field.strip() + "'");
            }
        }
        return View.strided(
                tensor, dtype, version, offset, shape, strides != null ? strides : Dimensions.rowMajorStrides(shape));
    }

    private static long unsigned(String text) {
        try {
            return Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            throw new BadInputException("'" + text + "' is not an offset", e);
        }
    }
}
