package dev.dagsh.simulator.timing.sizing;

import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.capacity.RingDemand;

/**
 * What a graph needs of one resource of one ring.
 *
 * @param least the least size that the real runtime accepts, and that fits every schedule
 * @param lowerBound whether that rests on what a capture does not record, so that more may be needed
 * @param need the moment that asks for the most
 * @param peak the most in use in a timed run that never waits for room
 * @param unstalled the least size at which that run does not wait
 * @param stalls whether it would at the current size
 */
public record RingSize(
        Resource resource,
        int ring,
        long current,
        boolean fits,
        long least,
        boolean lowerBound,
        RingDemand.Need need,
        long peak,
        long unstalled,
        boolean stalls) {}
