package dev.dagsh.simulator.search.explore;

/** A 128-bit hash of a set of keys with their values. A pair goes in or out in constant time, in any order. */
final class Fingerprint {
    long high;
    long low;

    void toggle(long key, long value) {
        high ^= mix(mix(key + 0x9E3779B97F4A7C15L) + value);
        low ^= mix(mix(value + 0xD1B54A32D192ED03L) + key);
    }

    void toggle(Fingerprint other) {
        high ^= other.high;
        low ^= other.low;
    }

    void assign(Fingerprint other) {
        high = other.high;
        low = other.low;
    }

    private static long mix(long word) {
        long mixed = (word ^ (word >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
