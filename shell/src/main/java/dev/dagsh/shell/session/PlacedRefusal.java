package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;

/** Bad input at a line of a script. The scripts that loaded that one pass it on without adding their own places. */
public final class PlacedRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PlacedRefusal(String place, BadInputException refusal) {
        super(place + ": " + refusal.getMessage(), refusal);
    }
}
