package dev.lamella.core.loading.layer;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.support.home.TempCopies;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mod's files as they were at one moment. Any number of layers can be defined over it, which is how old code runs
 * again after its files are gone.
 *
 * @param entry its entry jar; {@code null} if its entry is no jar
 * @param natives the copies of the native libraries that lie loose in {@code lib/}, by file name
 * @param langFiles the language files of its folder, by file name
 * @param codeDir the copy of its folder, for a custom type
 * @param managers the class of each mod type that it provides a manager for
 */
public record Snapshot(
        Candidate candidate,
        @Nullable JarModule entry,
        List<ModContent> libs,
        Map<String, Path> natives,
        Map<String, ByteBuffer> langFiles,
        @Nullable Path codeDir,
        Map<String, String> managers) {

    public String name() {
        return candidate.name();
    }

    public Manifest manifest() {
        return candidate.manifest();
    }

    /** The entry jar, then the libraries. */
    public List<ModContent> contents() {
        return entryAnd(libs);
    }

    /** The entry jar, then some of the libraries. */
    List<ModContent> entryAnd(List<ModContent> chosen) {
        List<ModContent> contents = new ArrayList<>(chosen);
        if (entry != null) {
            contents.add(0, entry.content());
        }
        return contents;
    }

    /** The name of its module: the entry jar's, or one made from the mod's name. */
    public String moduleName() {
        if (entry != null && entry.name() != null) {
            return entry.name();
        }
        String name = name().replaceAll("[^\\p{L}\\p{N}]+", "_");
        return JarModule.isLegalName(name) ? name : "mod_" + name.replaceAll("\\W", "_");
    }

    /** Deletes the private copies. */
    public void delete() {
        for (ModContent content : contents()) {
            content.close();
        }
        for (Path copy : natives.values()) {
            TempCopies.discard(copy);
        }
        if (codeDir != null) {
            TempCopies.discard(codeDir);
        }
    }
}
