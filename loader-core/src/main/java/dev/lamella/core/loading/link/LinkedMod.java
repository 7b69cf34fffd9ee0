package dev.lamella.core.loading.link;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.plan.Binding;
import dev.lamella.core.loading.plan.PlanInput;

/**
 * A mod that has its layer, and is ready to load.
 *
 * @param planInput the mod as the planner sees it
 */
public record LinkedMod(PlanInput planInput, Binding binding, ModLayer layer) {
    public String name() {
        return binding.name();
    }

    public Manifest manifest() {
        return planInput.manifest();
    }

    public Snapshot snapshot() {
        return layer.snapshot();
    }

    /** Whether it runs from this very scan of its files, not just from an equal one. */
    @SuppressWarnings("ReferenceEquality")
    public boolean runsFrom(Candidate scanned) {
        return candidate() == scanned;
    }

    public Candidate candidate() {
        return layer.snapshot().candidate();
    }
}
