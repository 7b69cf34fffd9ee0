package dev.lamella.core.operator.deploy;

import dev.lamella.core.lifecycle.operation.InstallRequest.Expected;
import dev.lamella.core.lifecycle.operation.ModChange;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** How a home differs from a lock file. */
final class ApplyPlan {
    private final List<LockFile.Entry> differing = new ArrayList<>();
    private final List<ModChange> unchanged = new ArrayList<>();
    private final List<String> unlisted;

    ApplyPlan(List<LockFile.Entry> entries, List<ModOnDisk> inventory) {
        Map<String, ModOnDisk> mods = new TreeMap<>();
        inventory.stream()
                .filter(mod -> mod.manifest() != null || !mod.present())
                .forEach(mod -> mods.put(mod.name(), mod));
        for (LockFile.Entry entry : entries) {
            ModOnDisk mod = mods.remove(entry.expected().mod());
            // The path of a file may differ from one machine to the next, but coordinates must be recorded.
            if (mod != null
                    && mod.present()
                    && asLocked(mod).equals(entry.expected())
                    && Objects.requireNonNull(mod.files()).intact()
                    && (!Sources.isInRepository(entry.source())
                            || entry.source().equals(mod.source()))) {
                unchanged.add(new ModChange.State(
                        ModChange.State.Kind.UNCHANGED,
                        mod.name(),
                        "",
                        entry.expected().version()));
            } else {
                differing.add(entry);
            }
        }
        unlisted = List.copyOf(mods.keySet());
    }

    /** The mod must have a manifest, and its files must have been compared. */
    static Expected asLocked(ModOnDisk mod) {
        return new Expected(
                mod.name(),
                Text.version(Objects.requireNonNull(mod.manifest())),
                Objects.requireNonNull(mod.files()).digest());
    }

    List<LockFile.Entry> differing() {
        return differing;
    }

    List<ModChange> unchanged() {
        return unchanged;
    }

    List<String> unlisted() {
        return unlisted;
    }
}
