package dev.dagsh.simulator.run.replay;

/**
 * A step by its names alone, so that it can be recognised in another order, or in a smaller scene.
 *
 * @param task the name of the task that the step or its first event is about; empty if none
 * @param sleeps whether the actor could not step on afterwards
 */
public record NamedStep(String actor, String step, String task, int alternative, boolean hasEffect, boolean sleeps) {}
