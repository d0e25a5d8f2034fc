package dev.dagsh.runtime.protocol;

/** When other actors see a store. An actor always sees its own. */
public enum MemoryModel {
    /** Sequential consistency: at once. */
    SC,
    /** Total store order: later, and in the order that the actor made its stores. */
    TSO,
    /** Partial store order: later, and in that order only among the stores to one cell. */
    PSO,
    /** C++ atomics: each actor in its own time, unless the orders of their accesses say otherwise. */
    C11
}
