package dev.lamella.core.operator.install;

import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why mods are replaced, which decides what becomes of the list of unproven installs.
 *
 * @param probation set for an install that is to be on probation
 * @param reverted the installs that are reverted because they have failed their probation
 */
record Purpose(boolean force, boolean dryRun, InstallOperations.@Nullable Observer probation, List<Install> reverted) {
    List<Install> edit(List<Install> unproven, Supplier<Install> made, Collection<String> mods, List<String> pruned) {
        if (probation != null && !mods.isEmpty()) {
            return Stream.concat(
                            without(unproven, pruned).stream(),
                            Stream.of(made.get()).filter(Install::hasEarlierVersion))
                    .toList();
        }
        List<String> ids = reverted.stream().map(Install::id).toList();
        return ids.isEmpty()
                ? without(without(unproven, pruned), mods)
                : unproven.stream()
                        .filter(install -> !ids.contains(install.id()))
                        .toList();
    }

    /**
     * Removes the installs of these mods from the list. Somebody has chosen another version of the mods, so their
     * earlier installs can no longer be reverted as a whole.
     */
    static List<Install> without(List<Install> unproven, Collection<String> mods) {
        return unproven.stream()
                .filter(install -> Collections.disjoint(install.mods(), mods))
                .toList();
    }
}
