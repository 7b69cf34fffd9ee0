package dev.lamella.benchmark.live.api;

/** The host's interface that the reloaded mod implements. */
public interface Counter {
    /** Counts a call; {@code false}, and nothing counted, if this instance has been stopped. */
    boolean count();

    /** The calls that all versions have counted. */
    long total();
}
