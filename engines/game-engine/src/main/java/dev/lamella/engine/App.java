package dev.lamella.engine;

import java.util.Optional;

/**
 * One process of a game, as the start configuration lists it.
 *
 * @param id from 1 to 262,143, and the low 18 bits of its entities' ids
 * @param type its role, such as {@code server}, {@code lobby} or {@code client}
 * @param address where it listens: {@code host:port}, or a port alone for loopback
 */
public record App(int id, String type, Optional<String> address) {
    /** How many low bits of an entity's id hold the app's id. */
    public static final int ID_BITS = 18;

    /** The type and the id, as log lines carry them. */
    @Override
    public String toString() {
        return type + " " + id;
    }
}
