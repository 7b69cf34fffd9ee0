package dev.lamella.api;

/**
 * One entry of a lock file.
 *
 * @param name the mod's name
 * @param version its version; empty if it has none
 * @param source {@code mvn:GROUP:ARTIFACT:VERSION}, or the absolute path of its package; empty for a mod that was copied in by hand
 * @param sha256 the digest of its shipped files, in lower case
 */
public record LockedMod(String name, String version, String source, String sha256) {}
