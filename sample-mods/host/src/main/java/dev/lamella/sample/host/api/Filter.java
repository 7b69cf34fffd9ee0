package dev.lamella.sample.host.api;

/** Changes a text. A mod offers one with a {@code provides} clause; the host calls it on its main thread. */
public interface Filter {
    /** The changed text. */
    String apply(String text);
}
