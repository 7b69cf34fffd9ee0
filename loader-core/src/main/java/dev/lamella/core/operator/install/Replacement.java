package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.core.lifecycle.operation.InstallOperations.Observer;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Carries out planned updates as one transaction, with each mod started from its new files where it can be started now. */
final class Replacement {
    private final Home home;
    private final ModFormats formats;
    private final ModScanner scanner;
    private final StartCheck startCheck;
    private final FileStamps stamps;
    private final RunningMods running;

    Replacement(
            Home home,
            ModFormats formats,
            ModScanner scanner,
            StartCheck startCheck,
            FileStamps stamps,
            RunningMods running) {
        this.home = home;
        this.formats = formats;
        this.scanner = scanner;
        this.startCheck = startCheck;
        this.stamps = stamps;
        this.running = running;
    }

    List<ModChange> run(List<ModUpdate> updates, ModScan scan, Journal journal, Purpose purpose)
            throws Rejection, IOException, BadInput {
        var data = new DataPlan(home);
        Map<String, StagedMod> staged = new LinkedHashMap<>();
        List<Manifest> manifests = new ArrayList<>();
        List<String> pruned = new ArrayList<>();
        // A preload mod goes on running, so what it writes meanwhile is not caused by new code.
        Set<String> mayStart = new HashSet<>();
        List<ModUpdate> changing =
                updates.stream().filter(update -> !update.unchanged).toList();
        for (ModUpdate update : changing) {
            if (update.incoming == null) {
                update.old.locations.forEach(scan::hide);
                pruned.add(update.name());
                continue;
            }
            var mod = new StagedMod(update, journal.stage(), scanner.discovery(), formats);
            Candidate candidate = mod.read();
            staged.put(update.name(), mod);
            manifests.add(candidate.manifest());
            if (running.startsNow(candidate.manifest()) || !running.loaded().containsKey(update.name())) {
                update.old.locations.forEach(scan::hide);
                scan.put(candidate);
                mayStart.add(update.name());
            } else if (candidate.jar() != null) {
                candidate.jar().close();
            }
            planData(data, update, candidate.manifest(), purpose);
        }
        data.requireRoom();
        if (!pruned.isEmpty() || !manifests.stream().allMatch(running::startsNow)) {
            startCheck.requireHarmless(changing, staged, !purpose.force());
        }
        if (manifests.stream().noneMatch(running::startsNow)) {
            mayStart.clear();
        }
        for (ModUpdate update : changing) {
            if (!purpose.dryRun() && (update.restorable || mayStart.contains(update.name()))) {
                update.saveAhead();
            }
        }
        Observer probation = staged.isEmpty() ? null : purpose.probation();
        if (probation != null) {
            probation.aboutToInstall(changing.stream().map(ModUpdate::name).toList());
        }
        String id = UUID.randomUUID().toString();
        Supplier<Install> install = () -> new Install(
                id,
                running == RunningMods.NONE,
                changing.stream()
                        .flatMap(update -> update.asItem(data.migrates(update.name())).stream())
                        .toList());
        var change = new JournaledChange(
                home,
                journal,
                updates,
                purpose.dryRun(),
                mayStart,
                data,
                all -> purpose.edit(all, install, staged.keySet(), pruned));
        RunningMods affected = changing.isEmpty() ? RunningMods.NONE : running;
        List<ModChange> changes = new ArrayList<>(affected.replace(manifests, scan, change, purpose.force()));
        if (purpose.dryRun()) {
            staged.keySet().stream()
                    .filter(data::migrates)
                    .forEach(mod -> changes.add(new ModChange.Warning(
                            mod, "It would copy the data of " + mod + " first, because its dataVersion rises.")));
            return changes;
        }
        for (String mod : mayStart) {
            Optional.ofNullable(running.loaded().get(mod))
                    .ifPresent(loaded -> stamps.noteRead(loaded.candidate().location(), System.currentTimeMillis()));
        }
        data.dropRestoredCopies();
        changes.addAll(data.notes());
        if (probation != null) {
            probation.installed(install.get());
        }
        return changes;
    }

    private void planData(DataPlan data, ModUpdate update, Manifest incoming, Purpose purpose)
            throws Rejection, IOException, BadInput {
        LinkedMod loaded = running.loaded().get(update.name());
        if (purpose.reverted().isEmpty()) {
            data.add(
                    update.old,
                    incoming,
                    loaded == null ? null : loaded.manifest(),
                    running.startsNow(incoming),
                    purpose.force());
        } else {
            data.addRestore(update.old, incoming);
        }
    }
}
