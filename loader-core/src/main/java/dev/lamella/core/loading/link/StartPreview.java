package dev.lamella.core.loading.link;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.layer.JarChecks;
import dev.lamella.core.loading.layer.ModuleOwners;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The load order, problems and warnings that a start would give, found without running mod code.
 *
 * @param statuses each mod found, with {@code ENABLED} for one that would load
 */
public record StartPreview(
        List<LinkedMod> order, List<Problem> problems, List<String> warnings, List<ModStatus> statuses) {
    /** Previews the home as it is on disk. */
    public static StartPreview of(ModScanner scanner, Linker linker) {
        try (ModScan scan = scanner.begin(Map.of())) {
            scan.readUnloaded();
            return of(scan, linker.begin(scan, Map.of()));
        } catch (Rejection e) {
            return new StartPreview(List.of(), e.problems(), List.of(), List.of());
        }
    }

    private static StartPreview of(ModScan scan, Linker.Session linker) {
        Linker.Result result = linker.linkAll();
        List<Problem> problems = new ArrayList<>(result.problems());
        List<String> warnings = new ArrayList<>();
        Map<String, ModStatus> absent = statuses(scan, problems);
        for (ModScan.Entry scanned : scan.entries()) {
            if (scanned.candidate() != null) {
                warnings.addAll(scanned.candidate().warnings());
            }
        }
        warnings.addAll(scan.misplacedMods());
        warnings.addAll(result.warnings());
        List<ModStatus> statuses = new ArrayList<>();
        for (LinkedMod mod : result.order()) {
            absent.remove(mod.name());
            statuses.add(new ModStatus(mod.name(), Optional.of(mod.manifest()), ModState.ENABLED, Optional.empty()));
            JarChecks.forgottenEntry(mod.snapshot())
                    .ifPresent(message -> problems.add(new Problem(mod.name(), Code.BAD_MODULE, message)));
            warnings.addAll(JarChecks.warnings(mod.layer()));
            warnings.addAll(forgottenOptionals(mod, linker));
        }
        statuses.addAll(absent.values());
        return new StartPreview(result.order(), problems, warnings, statuses);
    }

    /** Names the mods whose entry is a file that only their manager can read. */
    public Optional<String> uncompiledScripts() {
        List<String> names = order.stream()
                .filter(mod -> mod.manifest()
                                .entry()
                                .filter(entry -> entry.matches("(?i).*\\.(?!jar$)\\w+"))
                                .isPresent()
                        && !mod.manifest().isNative())
                .map(LinkedMod::name)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Scripts were not compiled, since that would run their engine. A load finds their errors: "
                                + String.join(", ", names) + ".");
    }

    /** The status of each mod that has been read, as long as none is loaded, by name. */
    public static Map<String, ModStatus> statuses(ModScan scan, List<Problem> problems) {
        Map<String, Problem> first = new HashMap<>();
        for (Problem problem : problems) {
            first.putIfAbsent(problem.mod(), problem);
        }
        Map<String, ModStatus> statuses = new TreeMap<>();
        for (ModScan.Entry scanned : scan.entries()) {
            String name = scanned.name();
            Candidate candidate = scanned.candidate();
            if (name != null && (candidate != null || !statuses.containsKey(name))) {
                Problem problem = candidate == null ? scanned.problem() : first.get(name);
                Optional<Manifest> manifest = candidate == null ? Optional.empty() : Optional.of(candidate.manifest());
                ModState state = problem == null ? ModState.UNLOADED : ModState.FAILED;
                statuses.put(name, new ModStatus(name, manifest, state, Optional.ofNullable(problem)));
            }
        }
        return statuses;
    }

    private static List<String> forgottenOptionals(LinkedMod mod, ModuleOwners owners) {
        List<String> warnings = new ArrayList<>();
        for (String module : mod.layer().absentModules()) {
            String owner = owners.modOf(module);
            if (owner != null && !mod.candidate().hasOptionalDependency(owner)) {
                warnings.add(mod.name() + " says \"requires static " + module
                        + "\", but never gets it. Add this line to its manifest: "
                        + "\"optionalDependencies\": [{\"name\": \"" + owner + "\"}]");
            }
        }
        return warnings;
    }
}
