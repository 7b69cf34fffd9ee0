package dev.lamella.stress.model;

import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An operation, with what happens around it.
 *
 * @param written a new version that is put on disk first
 */
record Step(Optional<Spec> written, Verb verb, String mod, boolean cascade, List<Fault> faults) {
    enum Verb {
        LOAD,
        ENABLE,
        DISABLE,
        UNLOAD,
        REACTIVATE,
        RELOAD
    }

    CompletableFuture<Outcome> askOf(Mods mods) {
        return switch (verb) {
            case LOAD -> mods.load(mod);
            case ENABLE -> mods.enable(mod, cascade);
            case DISABLE -> mods.disable(mod, cascade);
            case UNLOAD -> mods.unload(mod, cascade);
            case REACTIVATE -> mods.reactivate(mod, cascade);
            case RELOAD -> mods.reload(mod);
        };
    }

    @Override
    public String toString() {
        return written.map(spec -> "write (" + spec + "), ").orElse("") + verb + " " + mod
                + (cascade ? " --cascade" : "") + (faults.isEmpty() ? "" : " " + faults);
    }
}
