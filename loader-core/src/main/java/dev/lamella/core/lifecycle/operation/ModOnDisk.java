package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mod as it lies in the home.
 *
 * @param manifest {@code null} if the manifest is missing or invalid
 * @param present false if only the record of its install is left
 * @param source where its package came from; empty if that is unknown
 * @param files {@code null} unless they have been asked for
 */
public record ModOnDisk(
        String name,
        @Nullable Manifest manifest,
        boolean present,
        String source,
        @Nullable Files files) {
    /**
     * How its files compare with its package.
     *
     * @param digest of the files as they were shipped, or as they are now if no install has recorded them
     * @param faults a sentence for each shipped file that is missing or changed, and for each added jar
     * @param intact whether no file is missing, its code is as it was shipped, and no other version of it is running
     */
    public record Files(String digest, boolean recorded, List<String> faults, boolean intact) {}
}
