package dev.lamella.core.loading.link;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.layer.JarChecks;
import dev.lamella.core.loading.layer.ModuleOwners;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        Map<String, ModStatus> absent = scan.statuses();
        for (Problem problem : problems) {
            ModStatus status = absent.get(problem.mod());
            if (status != null && status.problem().isEmpty()) {
                absent.put(
                        status.name(),
                        new ModStatus(status.name(), status.manifest(), ModState.FAILED, Optional.of(problem)));
            }
        }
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
