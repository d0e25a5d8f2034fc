package dev.dagsh.simulator.search.explore;

/** Positions of one actor, any of which it may be at. There is one object for each such set. */
final class Spread {
    /** By ascending id. */
    final Position[] positions;

    final Fingerprint fingerprint = new Fingerprint();
    final Memo<Reach> reaches = new Memo<>();

    Spread(int id, Position[] positions) {
        this.positions = positions;
        // Cells have the keys from zero up.
        fingerprint.toggle(-1, id);
    }
}
