package dev.dagsh.simulator.run;

/** Is told of each step of a {@link Run}. Steps count from 1. */
public interface Observer {
    void beforeStep(int actor, long step);

    /** Also called for a step that ended in a fault. */
    default void afterStep(int actor, long step) {}

    /** This observer, and then the other. */
    default Observer and(Observer other) {
        Observer first = this;
        return new Observer() {
            @Override
            public void beforeStep(int actor, long step) {
                first.beforeStep(actor, step);
                other.beforeStep(actor, step);
            }

            @Override
            public void afterStep(int actor, long step) {
                first.afterStep(actor, step);
                other.afterStep(actor, step);
            }
        };
    }
}
