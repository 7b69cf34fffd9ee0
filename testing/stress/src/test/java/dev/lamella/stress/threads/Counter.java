package dev.lamella.stress.threads;

/** The service of a {@link CountingMod}. It is public, so a look-up gives a handle. */
public interface Counter {
    String mod();

    /** Counts one call, and runs {@code inside} as part of it. */
    void count(Runnable inside);

    /** What all loads of the mod have counted. */
    long total();
}
