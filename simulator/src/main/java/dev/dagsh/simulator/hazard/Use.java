package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Tag;

/** All that matters of an access besides its view: its tag, whether its scope is manual, and its task's family. */
record Use(Tag tag, boolean manual, String family) {}
