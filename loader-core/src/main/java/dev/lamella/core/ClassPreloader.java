package dev.lamella.core;

import dev.lamella.core.loading.layer.SharedModules;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the runtime's own classes on another core, ahead of the start that needs them. This is tuning: without it, 100
 * mods start some 6% later. If a class is missing from these lists, the only cost is a third of a millisecond.
 */
final class ClassPreloader implements Runnable {
    /** Each line is a package, then classes in it, in the order in which a start comes to them. */
    static final List<String> FOR_READING = List.of(
            "java.lang ProcessHandleImpl",
            "dev.lamella.core.support.home ModsLock ModsLock$Held",
            "dev.lamella.core.facility.command CommandNames CommandIndex Command CommandNames$Family Words ScopeCommands",
            "dev.lamella.core.operator.console Console BuiltInCommand",
            "dev.lamella.core.facility.jvm Redirector Redirects Redirect Redirect$Kind",
            "dev.lamella.core.lifecycle.adapter ContextAdapter RuntimeAdapter RuntimeAdapter$Facts ModsAdapter ScopeApi",
            "dev.lamella.core.lifecycle.operation Operations Shutdown Startup",
            "dev.lamella.core.lifecycle.state ScopeTransitions ModInitializer ModTransitions",
            "dev.lamella.core.loading.link ParallelReader ModScan ModScan$Entry Linker Linker$Session",
            "dev.lamella.core.loading.discovery Discovery ModFiles ManifestFormat ModFolders Candidate Candidate$Found",
            "dev.lamella.core.loading.content JarIndex ZipIndex ZipIndex$Entry EntryStream SpareInflater JarContent JarModule JarModule$Packages",
            "java.util.zip CRC32C",
            "dev.lamella.core.loading.manifest ManifestReader",
            "dev.lamella.core.support.json Json JsonComments",
            "com.google.gson.stream JsonReader JsonToken",
            "dev.lamella.core.support.text FolderNames",
            "dev.lamella.api Manifest PartialVersion LoadingPhase Relation ModFormat$Layout",
            "dev.lamella.core.loading.layer SnapshotFactory$Builder JarChecks Snapshot");

    static final List<String> FOR_LOADING = List.of(
            "dev.lamella.api ModStatus ModState",
            "dev.lamella.core.loading.link LinkedMod Linker$Result",
            "dev.lamella.core.loading.plan PlanInput Environment Request Planner Node RelationResolver Cycles Conflicts LoadOrder Plan Binding",
            "dev.lamella.core.loading.layer ModLayer Imports RequiresResolver ModClassLoader LibraryResources DescriptorFactory ExportedPackages ExportedPackages$Kind JdkInitializer",
            "dev.lamella.core.lifecycle.adapter ContextAdapter$Context",
            "dev.lamella.core.lifecycle.state LoadedMod DependencyRules Frameworks",
            "dev.lamella.core.facility.keep KeptState KeptState$Saved",
            "dev.lamella.core.facility.jvm ModEffects DefaultsSnapshot",
            "dev.lamella.core.lifecycle.callback CallbackBatch$Step CallbackExecutor$Body CallbackThread$Job$Running CallbackThread$Abandoned LockOwners InternalErrors",
            "dev.lamella.core.support.thread Deadline",
            "dev.lamella.api ModEvent ModEvent$Step StartupComplete",
            "dev.lamella.core.facility.event EventBus$Topic EventBus$Route");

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
