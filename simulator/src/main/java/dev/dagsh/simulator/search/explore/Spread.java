package dev.dagsh.simulator.search.explore;

/** Positions of one actor, any of which it may be at. {@link Spreads} has one object for each such set. */
final class Spread {
    final int id;
    /** By ascending id. */
    final Position[] positions;
    /** The same for twins that stand alike. */
    final Fingerprint fingerprint = new Fingerprint();

    final Memo<Reach> reaches = new Memo<>();
    /** See {@link Movers}. */
    final Memo<Footprint> futures = new Memo<>();

    Spread(int id, Position[] positions, Twins twins) {
        this.id = id;
        this.positions = positions;
        for (Position position : positions) {
            fingerprint.add(twins.standIn(position).id, 0);
        }
        fingerprint.seal();
    }
}
