package dev.lamella.core.lifecycle;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.loading.manifest.Candidate;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The operations that read mods from the disk: {@code load} and {@code reload}. Each runs inside an {@link Operation}. */
public final class Loading {
    private static final Set<Code> WAITING = EnumSet.of(
            Code.MISSING_DEPENDENCY,
            Code.WRONG_VERSION,
            Code.DEPENDENCY_FAILED,
            Code.DEPENDENCY_DISABLED,
            Code.UNKNOWN_TYPE);

    private final Kernel kernel;
    private final Site site;
    private final ModRegistry registry;

    Loading(Kernel kernel) {
        this.kernel = kernel;
        this.site = kernel.site();
        this.registry = kernel.registry();
    }

    public ModScan scan() {
        return new ModScan(site, registry.linked());
    }

    public String load(String name) throws Rejection {
        if (registry.get(name) != null) {
            return name + " is already loaded.";
        }
        try (ModScan scan = scan()) {
            scan.readUnloaded();
            registry.refresh(StartPreview.statuses(scan, List.of()));
            try {
                return load(name, scan);
            } catch (Rejection e) {
                Set<String> seen = new HashSet<>();
                for (Problem problem : e.problems()) {
                    if (seen.add(problem.mod()) && showsFailure(problem.mod(), name)) {
                        registry.fail(problem);
                    }
                }
                throw e;
            }
        }
    }

    /** A mod that had failed shows the new reason, as does one that was asked for and has never run. An idle one stays so. */
    private boolean showsFailure(String mod, String asked) {
        ModStatus status = registry.status(mod);
        if (status == null || status.state() != ModState.UNLOADED) {
            return status != null && status.state() == ModState.FAILED;
        }
        boolean idle = registry.isDismissed(mod)
                || site.disabledMods().names().contains(mod)
                || status.manifest().filter(Manifest::passive).isPresent();
        return mod.equals(asked) && !idle;
    }

    /** Loads a mod from a survey of all that is not loaded. */
    private String load(String name, ModScan scan) throws Rejection {
        if (!isFound(name, scan)) {
            throw registry.notFound(name);
        }
        if (site.disabledMods().names().contains(name)) {
            throw new Rejection(
                    name, Code.REFUSED, name + " is switched off with disable --keep. Run: enable " + Text.word(name));
        }
        return "Loaded " + Text.list(new Replacement(kernel, scan, Set.of(name), null).run()) + ".";
    }

    /** Whether the survey has the mod. If it has it only in a form that cannot be read, that is the refusal. */
    private static boolean isFound(String name, ModScan scan) throws Rejection {
        List<ModScan.Entry> entries = scan.named(name);
        if (!entries.isEmpty() && entries.stream().allMatch(scanned -> scanned.candidate() == null)) {
            throw new Rejection(Objects.requireNonNull(entries.get(0).problem()));
        }
        return !entries.isEmpty();
    }

    /** Replaces some mods together, which lets a mod and its dependents change version at once. */
    public String reload(List<String> names) throws Rejection {
        try (ModScan scan = scan()) {
            for (String name : names) {
                LoadedMod mod = registry.require(name);
                Protection.requireUnpinned(mod);
                readAgain(mod, scan);
            }
            try {
                return reload(names, scan);
            } catch (Rejection e) {
                throw e.concerning(names.stream()
                        .flatMap(name -> scan.named(name).stream())
                        .map(ModScan.Entry::candidate)
                        .filter(Objects::nonNull)
                        .map(candidate -> Text.title(candidate.manifest()))
                        .toList());
            }
        }
    }

    /** Reads as little of the root as it can, so that a reload takes no longer among a thousand mods than among ten. */
    private void readAgain(LoadedMod mod, ModScan scan) throws Rejection {
        Candidate old = mod.linked.candidate();
        ModScan.Entry scanned = scan.read(old.location());
        Candidate fresh = scanned.candidate();
        Problem unreadable = scanned.problem();
        scanned.acknowledge();
        if (fresh == null && unreadable != null) {
            throw new Rejection(mod.name(), unreadable.code(), unreadable.message());
        }
        if (fresh == null || !fresh.name().equals(mod.name()) || namesUnloadedMods(fresh.manifest(), mod)) {
            scan.readUnloaded();
        } else {
            kernel.newcomers().readInto(scan);
        }
        if (!isFound(mod.name(), scan)) {
            throw new Rejection(
                    mod.name(),
                    Code.NOT_FOUND,
                    old.label() + " no longer holds " + mod.name()
                            + ", which goes on running. Put it back, or run: unload " + Text.word(mod.name()));
        }
    }

    private boolean namesUnloadedMods(Manifest manifest, LoadedMod old) {
        List<Relation> relations = new ArrayList<>(manifest.dependencies());
        relations.addAll(manifest.optionalDependencies());
        for (Relation relation : relations) {
            if (registry.get(relation.name()) == null && !site.builtIns().containsKey(relation.name())) {
                return true;
            }
        }
        return !manifest.type().equals(old.linked.manifest().type());
    }

    /** Replaces loaded mods by what the survey has under their names. */
    private String reload(List<String> names, ModScan scan) throws Rejection {
        List<String> started = new ArrayList<>(new Replacement(kernel, scan, new LinkedHashSet<>(names), null).run());
        started.removeAll(names);
        List<String> titles = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            titles.add(Text.title(registry.require(name).linked.manifest()));
        }
        return "Reloaded " + Text.list(titles) + (started.isEmpty() ? "." : ", with " + Text.list(started) + ".")
                + stillDisabled(names);
    }

    /** Loads or reloads mods from the survey, with a change of their files between the old code and the new. */
    public String replace(Set<String> names, ModScan scan, DiskChange change) throws Rejection {
        Set<String> before = Set.copyOf(registry.linked().keySet());
        Map<Boolean, List<String>> started = new Replacement(kernel, scan, names, change)
                .run().stream().collect(Collectors.partitioningBy(before::contains));
        List<String> reloaded = started.getOrDefault(true, List.of());
        List<String> loaded = started.getOrDefault(false, List.of());
        return ((reloaded.isEmpty() ? "" : "Reloaded " + Text.list(reloaded) + ". ")
                                + (loaded.isEmpty() ? "" : "Loaded " + Text.list(loaded) + "."))
                        .strip()
                + stillDisabled(names);
    }

    private String stillDisabled(Collection<String> names) throws Rejection {
        var text = new StringBuilder();
        for (String name : names) {
            if (!registry.require(name).isEnabled()) {
                text.append(" " + name + " stays disabled, until: enable " + Text.word(name));
            }
        }
        return text.toString();
    }

    /** Tries again the failed mods that were waiting for one that has just come or changed, and says which now run. */
    public List<String> loadWaitingFor(String arrived) {
        List<String> said = new ArrayList<>();
        for (Deque<String> arrivals = new ArrayDeque<>(List.of(arrived)); !arrivals.isEmpty(); ) {
            String name = arrivals.remove();
            for (ModStatus status : registry.statuses()) {
                if (waitsFor(status, name) && registry.get(status.name()) == null) {
                    try {
                        said.add(load(status.name()));
                        arrivals.add(status.name());
                    } catch (Rejection e) {
                        Log.CORE.warn("{}", e.first().message());
                    }
                }
            }
        }
        return said;
    }

    private boolean waitsFor(ModStatus status, String other) {
        Manifest manifest = status.manifest().orElse(null);
        LoadedMod loaded = registry.get(other);
        if (manifest == null
                || manifest.passive()
                || status.problem()
                        .filter(problem -> WAITING.contains(problem.code()))
                        .isEmpty()) {
            return false;
        }
        boolean mayProvideItsType = loaded == null
                ? !manifest.isNative()
                : loaded.linked.planInput().types().contains(manifest.type());
        return mayProvideItsType
                || manifest.dependencies().stream()
                        .anyMatch(relation -> relation.name().equals(other));
    }
}
