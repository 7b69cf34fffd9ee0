package dev.lamella.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The parsed content of a mod's {@code manifest.json}, with the defaults filled in.
 *
 * @param name its name, which is case-sensitive
 * @param entry its entry file, relative to its folder and with {@code /} between names; a jar mod needs none
 * @param type its type, in lower case, which selects the {@link ModManager} that runs it
 * @param version its version
 * @param platform the platform that it is for
 * @param passive whether it loads only when another mod depends on it, or on request
 * @param loadingPhase how early it loads
 * @param author who wrote it
 * @param description what it does
 * @param extraInfo whatever else its author noted
 * @param dependencies the mods that it cannot load without
 * @param optionalDependencies the mods that it uses if they are there
 * @param conflicts the mods that it cannot load beside
 * @param loadBefore the mods that should load after it
 * @param overlap whether it may start while its old version still serves, and in parallel with other mods
 * @param dataVersion the version of the data that it writes. Code with a lower data version cannot read that data
 */
public record Manifest(
        String name,
        Optional<String> entry,
        String type,
        Optional<Version> version,
        Platform platform,
        boolean passive,
        LoadingPhase loadingPhase,
        Optional<String> author,
        Optional<String> description,
        Map<String, String> extraInfo,
        List<Relation> dependencies,
        List<Relation> optionalDependencies,
        List<Relation> conflicts,
        List<Relation> loadBefore,
        boolean overlap,
        int dataVersion) {
    /** The type of an ordinary Java mod. */
    public static final String NATIVE = "native";

    /** The type of a Java mod that starts before all others and stays until shutdown. */
    public static final String PRELOAD_NATIVE = "preload-native";

    /** Copies the map and the lists. */
    public Manifest {
        extraInfo = Collections.unmodifiableMap(new LinkedHashMap<>(extraInfo));
        dependencies = List.copyOf(dependencies);
        optionalDependencies = List.copyOf(optionalDependencies);
        conflicts = List.copyOf(conflicts);
        loadBefore = List.copyOf(loadBefore);
    }

    /** Whether the type is {@link #PRELOAD_NATIVE}. */
    public boolean isPreload() {
        return type.equals(PRELOAD_NATIVE);
    }

    /** Whether the type is {@link #NATIVE} or {@link #PRELOAD_NATIVE}, so that the entry is a jar of Java code. */
    public boolean isNative() {
        return type.equals(NATIVE) || isPreload();
    }
}
