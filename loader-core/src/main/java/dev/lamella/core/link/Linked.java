package dev.lamella.core.link;

import dev.lamella.api.Manifest;
import dev.lamella.core.layer.ModLayer;
import dev.lamella.core.layer.Snapshot;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.plan.Binding;
import dev.lamella.core.plan.Contender;

/**
 * A mod that has its layer, and is ready to load.
 *
 * @param contender the mod as the planner sees it
 */
public record Linked(Contender contender, Binding binding, ModLayer layer) {
    public String name() {
        return binding.name();
    }

    public Manifest manifest() {
        return contender.manifest();
    }

    public Snapshot snapshot() {
        return layer.snapshot();
    }

    /** Whether it runs from this very reading of its files, not just from an equal one. */
    @SuppressWarnings("ReferenceEquality")
    public boolean runsFrom(Candidate reading) {
        return candidate() == reading;
    }

    public Candidate candidate() {
        return layer.snapshot().candidate();
    }
}
