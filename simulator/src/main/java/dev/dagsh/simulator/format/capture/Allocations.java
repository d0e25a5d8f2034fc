package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells apart the allocations that a reused heap address has held, as the tasks go by. Each becomes a tensor of its
 * own: {@code buf_3f00}, then {@code buf_3f00_2}.
 */
final class Allocations {
    private static final class Address {
        @Nullable
        Long creator;

        @Nullable
        Tensor current;

        int allocations;
    }

    private final DepsFile file;
    private final Map<Long, Address> addresses = new HashMap<>();
    private final List<Tensor> tensors = new ArrayList<>();
    private final Map<String, Long> addressByName = new HashMap<>();
    private final Map<View, View> distinctViews = new HashMap<>();

    Allocations(DepsFile file) {
        this.file = file;
    }

    /** Notes a creator edge. Another creator than the address had before means that it was allocated again. */
    void created(ViewRecord view, long creator) {
        Address address = address(record(view));
        if (address.creator != null && address.creator != creator) {
            address.current = null;
        }
        address.creator = creator;
    }

    /** The view of whatever lies at its address now. */
    View resolve(ViewRecord view) {
        TensorRecord record = record(view);
        Address address = address(record);
        if (address.current == null) {
            address.current = allocate(file.firstAtAddress.getOrDefault(record.address, record), ++address.allocations);
        }
        return distinctViews.computeIfAbsent(view.resolve(record, address.current), same -> same);
    }

    List<Tensor> tensors() {
        return tensors;
    }

    Map<String, Long> addressByName() {
        return addressByName;
    }

    private Tensor allocate(TensorRecord first, int ordinal) {
        String name = first.name != null ? first.name : "buf_" + Long.toHexString(first.address);
        Tensor tensor =
                new Tensor(ordinal == 1 ? name : name + "_" + ordinal, first.shape, first.dtype, first.manualDep);
        tensors.add(tensor);
        addressByName.put(tensor.name(), first.address);
        return tensor;
    }

    private Address address(TensorRecord record) {
        return addresses.computeIfAbsent(record.address, unseen -> new Address());
    }

    private TensorRecord record(ViewRecord view) {
        TensorRecord record = file.tensorsById.get(view.tensorId);
        if (record == null) {
            throw new BadInputException("tensor id " + Long.toUnsignedString(view.tensorId) + " is not in \"tensors\"");
        }
        return record;
    }
}
