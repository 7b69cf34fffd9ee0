package dev.lamella.engine.declare;

import dev.lamella.engine.Manager;

/** What tells one manager from another. */
public record ManagerKey(String engine, String system) {
    public static final ManagerKey DEFAULT = new ManagerKey(Manager.DEFAULT_ENGINE, Manager.DEFAULT_SYSTEM);

    @Override
    public String toString() {
        return engine + "/" + system;
    }
}
