package dev.lamella.stress.model;

/** A service of a public interface, for which a look-up gives a handle. */
public interface Identity {
    /** The load that answers. */
    Object actor();
}
