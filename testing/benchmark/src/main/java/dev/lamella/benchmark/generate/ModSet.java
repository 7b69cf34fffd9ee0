package dev.lamella.benchmark.generate;

import java.nio.file.Path;

/**
 * A workload on disk, in one format.
 *
 * @param workload the workload
 * @param dir the folder that holds {@code mods/}
 * @param checksum the sum of the mods' values
 * @param last the mod that no other needs
 */
public record ModSet(Workload workload, Path dir, long checksum, ModSpec last) {}
