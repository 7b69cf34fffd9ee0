package dev.lamella.core;

import dev.lamella.core.loading.layer.SharedModules;
import java.util.ArrayList;
import java.util.List;

/**
 * Does on another core, while the home is being opened, what a start needs later. In a cold JVM that is mostly the
 * loading of the runtime's own classes. A class that is missing here costs a third of a millisecond, and nothing else.
 */
final class ClassPreloader implements Runnable {
    /** Each line is a package, then classes in it, in the order in which a start comes to them. */
    static final List<String> FOR_READING = List.of(
            "dev.lamella.core.link Survey Survey$Reading Parallel Linker",
            "dev.lamella.core.discovery Discovery Found",
            "dev.lamella.core.jar Contents ZipIndex ZipIndex$Entry EntryStream Archive JarModule JarModule$Packages",
            "java.util.zip CRC32C",
            "dev.lamella.core.manifest Candidate ManifestReader",
            "dev.lamella.core.json Json Comments",
            "com.google.gson.stream JsonReader JsonToken",
            "dev.lamella.core.text FolderNames",
            "dev.lamella.api Manifest PartialVersion LoadingPhase Relation",
            "dev.lamella.core.layer Snapshots$Taking JarChecks Snapshot");

    static final List<String> FOR_LOADING = List.of(
            "dev.lamella.api ModStatus ModState",
            "dev.lamella.core.link Preview Running Linked Linker$Result",
            "dev.lamella.core.plan Contender Environment Request Planner Node Relations Cycles Conflicts Ordering Plan",
            "dev.lamella.core.layer ModLayer Imports Requirements ModClassLoader LibraryExtras Descriptors Offer",
            "dev.lamella.core.lifecycle LoadedMod Context Entrance Runner$Stint Protection Frameworks");

    private final SharedModules shared;

    ClassPreloader(SharedModules shared) {
        this.shared = shared;
    }

    @Override
    public void run() {
        load(FOR_READING);
        try {
            shared.find();
        } catch (RuntimeException e) {
            // The start meets the same fault, and reports it.
        }
        load(FOR_LOADING);
    }

    /** Returns the names that it has not found, as when a host's build has moved the classes. */
    static List<String> load(List<String> lines) {
        List<String> missing = new ArrayList<>();
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                try {
                    Class.forName(words[0] + "." + words[i]);
                } catch (ClassNotFoundException e) {
                    missing.add(words[i]);
                }
            }
        }
        return missing;
    }
}
