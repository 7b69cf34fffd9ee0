package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModStatus;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.lifecycle.state.DependencyRules;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.text.Rejection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers queries about the mods. Any thread may call it, and it never waits for an operation. */
public final class ModQueries {
    /** What a loaded mod has now: how many registrations of each description, and how long it took to start. */
    public record Details(Map<String, Integer> registrations, Duration startTime) {}

    private final ModRegistry registry;
    private final SecretValues secrets;

    private final DisabledMods disabledMods;

    public ModQueries(ModRegistry registry, DisabledMods disabledMods, SecretValues secrets) {
        this.secrets = secrets;
        this.disabledMods = disabledMods;
        this.registry = registry;
    }

    /** Every mod found: the loaded ones in load order, then the others by name. */
    public List<ModStatus> statuses() {
        return registry.statuses();
    }

    public @Nullable ModStatus status(String mod) {
        return registry.status(mod);
    }

    public Rejection notFound(String mod) {
        return registry.notFound(mod);
    }

    /** A live view of the loaded mods. */
    public Map<String, LinkedMod> loaded() {
        return Collections.unmodifiableMap(registry.linked());
    }

    /** Whether {@code disable --keep} has switched it off. */
    public boolean isSwitchedOff(String mod) {
        return disabledMods.names().contains(mod);
    }

    /** Whether the mod is loaded, and disabled because an enable has failed. */
    public boolean enableFailed(String mod) {
        return find(mod).filter(LoadedMod::enableFailed).isPresent();
    }

    public boolean isUnloadedOnRequest(String mod) {
        return registry.isDismissed(mod);
    }

    /** The loaded mods that are bound to one, in load order. */
    public List<LinkedMod> dependents(String mod) {
        return find(mod).stream()
                .flatMap(found -> found.dependents().stream())
                .map(LoadedMod::linked)
                .toList();
    }

    /** The mod, if it is loaded, and all that are bound to it, however indirectly, in load order. */
    public List<String> withDependents(String mod) {
        return DependencyRules.withDependents(find(mod).stream().toList(), false).stream()
                .map(LoadedMod::name)
                .toList();
    }

    public Optional<Details> details(String mod) {
        return find(mod).map(found -> new Details(found.scope().counts(), found.startTime()));
    }

    /** The settings of a mod, which must be loaded. */
    public ModSettings settings(String mod) throws Rejection {
        return registry.require(mod).settings();
    }

    /** Masks every secret that a log line of the mod may contain. */
    public String withoutSecrets(String mod, String text) {
        LoadedMod found = registry.get(mod);
        return (found == null ? secrets : found.scope().secrets()).maskLogLine(text);
    }

    private Optional<LoadedMod> find(String mod) {
        return Optional.ofNullable(registry.get(mod));
    }
}
