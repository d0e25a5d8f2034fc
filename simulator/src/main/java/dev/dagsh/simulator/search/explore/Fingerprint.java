package dev.dagsh.simulator.search.explore;

/** A 128-bit hash of a bag of keys with their values. A pair goes in or out in constant time, in any order. */
final class Fingerprint {
    long high;
    long low;

    void add(long key, long value) {
        high += highOf(key, value);
        low += lowOf(key, value);
    }

    void remove(long key, long value) {
        high -= highOf(key, value);
        low -= lowOf(key, value);
    }

    void add(Fingerprint other) {
        high += other.high;
        low += other.low;
    }

    void remove(Fingerprint other) {
        high -= other.high;
        low -= other.low;
    }

    void assign(Fingerprint other) {
        high = other.high;
        low = other.low;
    }

    /** Makes one thing of all that is in the bag, so that its parts cannot mingle with those of another. */
    void seal() {
        long oldHigh = high;
        high = highOf(oldHigh, low);
        low = lowOf(oldHigh, low);
    }

    private static long highOf(long key, long value) {
        return mix(mix(key + 0x9E3779B97F4A7C15L) + value);
    }

    private static long lowOf(long key, long value) {
        return mix(mix(value + 0xD1B54A32D192ED03L) + key);
    }

    private static long mix(long word) {
        long mixed = (word ^ (word >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
