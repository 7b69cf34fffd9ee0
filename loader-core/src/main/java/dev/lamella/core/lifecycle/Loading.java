package dev.lamella.core.lifecycle;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.link.Preview;
import dev.lamella.core.link.Site;
import dev.lamella.core.link.Survey;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.text.Log;
import dev.lamella.core.text.Text;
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
    private final Roster roster;

    Loading(Kernel kernel) {
        this.kernel = kernel;
        this.site = kernel.site();
        this.roster = kernel.roster();
    }

    public Survey survey() {
        return new Survey(site, roster.linked());
    }

    public String load(String name) throws Rejection {
        if (roster.get(name) != null) {
            return name + " is already loaded.";
        }
        try (Survey survey = survey()) {
            survey.readUnloaded();
            roster.refresh(Preview.statuses(survey, List.of()));
            try {
                return load(name, survey);
            } catch (Rejection e) {
                Set<String> seen = new HashSet<>();
                for (Problem problem : e.problems()) {
                    if (seen.add(problem.mod()) && showsFailure(problem.mod(), name)) {
                        roster.fail(problem);
                    }
                }
                throw e;
            }
        }
    }

    /** A mod that had failed shows the new reason, as does one that was asked for and has never run. An idle one stays so. */
    private boolean showsFailure(String mod, String asked) {
        ModStatus status = roster.status(mod);
        if (status == null || status.state() != ModState.UNLOADED) {
            return status != null && status.state() == ModState.FAILED;
        }
        boolean idle = roster.isDismissed(mod)
                || site.keptOff().names().contains(mod)
                || status.manifest().filter(Manifest::passive).isPresent();
        return mod.equals(asked) && !idle;
    }

    /** Loads a mod from a survey of all that is not loaded. */
    private String load(String name, Survey survey) throws Rejection {
        if (!isFound(name, survey)) {
            throw roster.notFound(name);
        }
        if (site.keptOff().names().contains(name)) {
            throw new Rejection(
                    name, Code.REFUSED, name + " is switched off with disable --keep. Run: enable " + Text.word(name));
        }
        return "Loaded " + Text.list(new Replacement(kernel, survey, Set.of(name), null).run()) + ".";
    }

    /** Whether the survey has the mod. If it has it only in a form that cannot be read, that is the refusal. */
    private static boolean isFound(String name, Survey survey) throws Rejection {
        List<Survey.Reading> readings = survey.named(name);
        if (!readings.isEmpty() && readings.stream().allMatch(reading -> reading.candidate() == null)) {
            throw new Rejection(Objects.requireNonNull(readings.get(0).problem()));
        }
        return !readings.isEmpty();
    }

    /** Replaces some mods together, which lets a mod and its dependents change version at once. */
    public String reload(List<String> names) throws Rejection {
        try (Survey survey = survey()) {
            for (String name : names) {
                LoadedMod mod = roster.require(name);
                Protection.requireUnpinned(mod);
                readAgain(mod, survey);
            }
            try {
                return reload(names, survey);
            } catch (Rejection e) {
                throw e.concerning(names.stream()
                        .flatMap(name -> survey.named(name).stream())
                        .map(Survey.Reading::candidate)
                        .filter(Objects::nonNull)
                        .map(candidate -> Text.title(candidate.manifest()))
                        .toList());
            }
        }
    }

    /** Reads as little of the root as it can, so that a reload takes no longer among a thousand mods than among ten. */
    private void readAgain(LoadedMod mod, Survey survey) throws Rejection {
        Candidate old = mod.linked.candidate();
        Survey.Reading reading = survey.read(old.location());
        Candidate fresh = reading.candidate();
        Problem unreadable = reading.problem();
        reading.acknowledge();
        if (fresh == null && unreadable != null) {
            throw new Rejection(mod.name(), unreadable.code(), unreadable.message());
        }
        if (fresh == null || !fresh.name().equals(mod.name()) || namesUnloadedMods(fresh.manifest(), mod)) {
            survey.readUnloaded();
        } else {
            kernel.newcomers().readInto(survey);
        }
        if (!isFound(mod.name(), survey)) {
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
            if (roster.get(relation.name()) == null && !site.builtIns().containsKey(relation.name())) {
                return true;
            }
        }
        return !manifest.type().equals(old.linked.manifest().type());
    }

    /** Replaces loaded mods by what the survey has under their names. */
    private String reload(List<String> names, Survey survey) throws Rejection {
        List<String> started = new ArrayList<>(new Replacement(kernel, survey, new LinkedHashSet<>(names), null).run());
        started.removeAll(names);
        List<String> titles = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            titles.add(Text.title(roster.require(name).linked.manifest()));
        }
        return "Reloaded " + Text.list(titles) + (started.isEmpty() ? "." : ", with " + Text.list(started) + ".")
                + stillDisabled(names);
    }

    /** Loads or reloads mods from the survey, with a change of their files between the old code and the new. */
    public String replace(Set<String> names, Survey survey, DiskChange change) throws Rejection {
        Set<String> before = Set.copyOf(roster.linked().keySet());
        Map<Boolean, List<String>> started = new Replacement(kernel, survey, names, change)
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
            if (!roster.require(name).isEnabled()) {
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
            for (ModStatus status : roster.statuses()) {
                if (waitsFor(status, name) && roster.get(status.name()) == null) {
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
        LoadedMod loaded = roster.get(other);
        if (manifest == null
                || manifest.passive()
                || status.problem()
                        .filter(problem -> WAITING.contains(problem.code()))
                        .isEmpty()) {
            return false;
        }
        boolean mayProvideItsType = loaded == null
                ? !manifest.isNative()
                : loaded.linked.contender().types().contains(manifest.type());
        return mayProvideItsType
                || manifest.dependencies().stream()
                        .anyMatch(relation -> relation.name().equals(other));
    }
}
