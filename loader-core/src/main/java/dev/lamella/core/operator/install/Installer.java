package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.ModChange;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.lifecycle.operation.OperationResult;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.JsonLines;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.home.UnprovenInstalls;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.home.UnprovenInstalls.Item;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code install}, {@code rollback} and {@code remove}, each as one transaction, in a running home or a
 * stopped one.
 */
public final class Installer implements InstallOperations {
    private final Home home;
    private final boolean locked;

    private final ModFormats formats;
    private final ModScanner scanner;
    private final DryRun dryRun;
    private final FileStamps stamps;
    private final DisabledMods disabledMods;
    private final RunningMods running;

    /** Without the home's lock, every operation is refused. */
    public Installer(
            Home home,
            boolean locked,
            ModFormats formats,
            ModScanner scanner,
            DryRun dryRun,
            FileStamps stamps,
            DisabledMods disabledMods,
            RunningMods running) {
        this.home = home;
        this.locked = locked;

        this.formats = formats;
        this.scanner = scanner;
        this.dryRun = dryRun;
        this.stamps = stamps;
        this.disabledMods = disabledMods;
        this.running = running;
    }

    /** Plans the update of one of the command's arguments. */
    private interface Planning<T> {
        ModUpdate plan(T argument, ModLocator locator, Journal journal) throws Rejection, IOException, BadInput;
    }

    /** Carries the updates out, and returns what that has done to the running mods. */
    private interface Execution {
        List<ModChange> run(List<ModUpdate> updates, ModScan scan, Journal journal)
                throws Rejection, IOException, BadInput;
    }

    @Override
    public OperationResult install(List<Path> packages, boolean force, @Nullable Observer probation, OperationLog log) {
        var purpose = new Purpose(force, probation, List.of());
        return log.run(
                "install",
                packages,
                Operations.forced(force),
                () -> transact("installed", packages, this::planInstall, replacing(purpose)));
    }

    private ModUpdate planInstall(Path source, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        ModPackage incoming =
                ModPackage.unpack(source.toAbsolutePath().normalize(), journal.stage(), scanner.discovery(), formats);
        InstalledMod old = locator.replacedBy(incoming);
        if (Files.isDirectory(old.folder) && Files.isSameFile(source, old.folder)) {
            // The user's files in it would pass for the package's.
            throw new BadInput(
                    incoming.label() + " is the folder that " + old.name + " runs from. Use load or reload.");
        }
        return new ModUpdate(home, old, incoming);
    }

    @Override
    public OperationResult rollback(List<String> mods, boolean force, OperationLog log) {
        return log.run(
                "rollback",
                mods,
                Operations.forced(force),
                () -> transact(
                        "rolled back",
                        mods,
                        (name, locator, journal) -> planRollback(name, 1, locator),
                        replacing(new Purpose(force, null, List.of()))));
    }

    @Override
    public OperationResult revert(List<Install> installs, OperationLog log) {
        Map<String, Integer> steps = new LinkedHashMap<>();
        List<Item> items =
                installs.stream().flatMap(install -> install.items().stream()).toList();
        items.stream().filter(Item::hasEarlierVersion).forEach(item -> steps.merge(item.mod(), 1, Integer::sum));
        List<String> mods = List.copyOf(steps.keySet());
        Planning<String> planning = (name, locator, journal) -> {
            List<String> stored =
                    UnprovenInstalls.read(home).stream().map(Install::id).toList();
            if (installs.stream().anyMatch(install -> install.hasEarlierVersion() && !stored.contains(install.id()))) {
                throw new BadInput("Another home that shares the mods folder has changed " + name
                        + " or has ended its probation.");
            }
            return planRollback(name, steps.getOrDefault(name, 1), locator);
        };
        return log.run(
                "rollback",
                mods,
                "",
                () -> transact("rolled back", mods, planning, replacing(new Purpose(false, null, installs))));
    }

    @Override
    public void forget(List<Install> installs) {
        List<String> ids = installs.stream()
                .filter(Install::hasEarlierVersion)
                .map(Install::id)
                .toList();
        if (!ids.isEmpty()) {
            editUnproven(all ->
                    all.stream().filter(install -> !ids.contains(install.id())).toList());
        }
    }

    @Override
    public void noteStart() {
        editUnproven(all -> all.stream()
                .map(install -> new Install(install.id(), false, install.items()))
                .toList());
    }

    private void editUnproven(UnaryOperator<List<Install>> edit) {
        List<Install> before = UnprovenInstalls.read(home);
        if (locked && !edit.apply(before).equals(before)) {
            try (ModsLock.Held lock = scanner.lockForChange()) {
                if (!Journal.isPending(home)) {
                    JsonLines.replace(
                            home.probationFile(), UnprovenInstalls.rows(edit.apply(UnprovenInstalls.read(home))));
                }
            } catch (IOException | BadInput e) {
                Log.CORE.warn("{} cannot be changed: {}", home.label(home.probationFile()), ErrorText.describe(e));
            }
        }
    }

    private ModUpdate planRollback(String name, int steps, ModLocator locator) throws Rejection, IOException, BadInput {
        InstalledMod old = locator.existing(name);
        ModPackage earlier = ModPackage.earlier(name, steps, old.record, old.store);
        return new ModUpdate(home, locator.replacedBy(earlier), earlier);
    }

    @Override
    public OperationResult remove(List<String> mods, boolean cascade, OperationLog log) {
        Execution removal = (updates, scan, journal) -> remove(updates, cascade, journal);
        return log.run(
                "remove",
                mods,
                Operations.options(cascade),
                () -> transact("removed", mods, this::planRemove, removal));
    }

    private ModUpdate planRemove(String name, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        var update = new ModUpdate(home, locator.existing(name), null);
        if (update.plan().changes().isEmpty()) {
            throw new BadInput(home.label(update.old.folder)
                    + " has no manifest, so Lamella cannot tell whose its files " + "are. Move or delete it yourself.");
        }
        return update;
    }

    private <T> List<ModChange> transact(String done, List<T> arguments, Planning<T> planning, Execution execution)
            throws Rejection {
        List<String> names = arguments.stream()
                .map(argument -> argument instanceof Path path ? FileTrees.name(path) : argument.toString())
                .toList();
        if (!locked) {
            throw new Rejection(names.get(0), Code.REFUSED, "The home " + home.dir() + " cannot be written to.");
        }
        List<ModUpdate> updates = new ArrayList<>();
        Journal journal = null;
        ModsLock.Held lock = null;
        try (ModScan scan = scanner.begin(running.loaded())) {
            lock = scanner.lockForChange();
            journal = Journal.begin(home);
            scan.readUnloaded();
            for (T argument : new LinkedHashSet<>(arguments)) {
                updates.add(planning.plan(argument, new ModLocator(home, formats, scan, running.loaded()), journal));
            }
            requireDistinct(updates);
            List<ModChange> ofRunningMods = runAndAcknowledge(updates, execution, scan, journal);
            return Stream.concat(updates.stream().map(ModUpdate::result), ofRunningMods.stream())
                    .toList();
        } catch (IOException | BadInput e) {
            String message = e instanceof IOException cause
                    ? Text.list(names) + " cannot be " + done + ": " + InstallProblems.reason(cause)
                    : String.valueOf(e.getMessage());
            throw new Rejection(names.get(0), Code.REFUSED, Text.printable(message)).concerning(versions(updates));
        } catch (Rejection e) {
            throw InstallProblems.explained(e, home, updates, journal == null ? Map.of() : journal.setAside())
                    .concerning(versions(updates));
        } finally {
            try (ModsLock.Held last = lock) {
                if (journal != null) {
                    journal.finish(
                            updates.stream().map(update -> update.old.store).toList());
                }
            }
        }
    }

    private static void requireDistinct(List<ModUpdate> updates) throws Rejection {
        Set<String> seen = new HashSet<>();
        for (ModUpdate update : updates) {
            if (!seen.add(FolderNames.key(update.name()))) {
                throw new Rejection(
                        update.name(),
                        Code.DUPLICATE_NAME,
                        "Two of these hold the mod " + update.name() + ". Name one.");
            }
        }
    }

    /** Marks the files that this has changed, or changed and put back, as seen, so that the watcher does not reload them. */
    private List<ModChange> runAndAcknowledge(
            List<ModUpdate> updates, Execution execution, ModScan scan, Journal journal)
            throws Rejection, IOException, BadInput {

        Set<Path> places = new HashSet<>();
        for (ModUpdate update : updates) {
            places.addAll(update.old.locations);
            places.addAll(List.of(update.old.folder, update.old.pathOf(Release.JAR)));
        }
        Collection<Path> dealtWith = places.stream()
                .filter(place -> stamps.of(place).equals(stamps.acknowledged(place)))
                .toList();
        try {
            List<ModChange> changes = execution.run(updates, scan, journal);
            dealtWith = places;
            return changes;
        } finally {
            dealtWith.forEach(place -> stamps.acknowledge(place, stamps.of(place)));
        }
    }

    private Execution replacing(Purpose purpose) {
        return (updates, scan, journal) -> replace(updates, scan, journal, purpose);
    }

    /** Changes the files, with each mod started from them where it can be started now. */
    private List<ModChange> replace(List<ModUpdate> updates, ModScan scan, Journal journal, Purpose purpose)
            throws Rejection, IOException, BadInput {
        var data = new DataPlan(home);
        Map<String, StagedMod> staged = new LinkedHashMap<>();
        List<Manifest> manifests = new ArrayList<>();
        // A preload mod goes on running, so what it writes meanwhile is not new code's doing.
        Set<String> mayStart = new HashSet<>();
        for (ModUpdate update : updates) {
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
            LinkedMod loaded = running.loaded().get(update.name());
            Manifest incoming = candidate.manifest();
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
        data.requireRoom();
        if (!manifests.stream().allMatch(running::startsNow)) {
            dryRun.requireHarmless(updates, staged, !purpose.force());
        }
        if (manifests.stream().noneMatch(running::startsNow)) {
            mayStart.clear();
        }
        for (ModUpdate update : updates) {
            if (mayStart.contains(update.name())) {
                update.saveAhead();
            }
        }
        Observer probation = purpose.probation();
        if (probation != null) {
            probation.aboutToInstall(staged.keySet());
        }
        String id = UUID.randomUUID().toString();
        Supplier<Install> install = () -> new Install(
                id,
                running == RunningMods.NONE,
                updates.stream()
                        .map(update -> update.asItem(data.migrates(update.name())))
                        .toList());
        var change = new JournaledChange(
                home, journal, updates, mayStart, data, all -> purpose.edit(all, install, staged.keySet()));
        List<ModChange> changes = new ArrayList<>(running.replace(manifests, scan, change, purpose.force()));
        data.dropRestoredCopies();
        changes.addAll(data.notes());
        if (probation != null) {
            probation.installed(install.get());
        }
        return changes;
    }

    private List<ModChange> remove(List<ModUpdate> updates, boolean cascade, Journal journal)
            throws Rejection, BadInput {
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        if (!cascade && !running.loaded().keySet().containsAll(names)) {
            dryRun.requireHarmless(updates, Map.of(), false);
        }
        List<ModChange> changes = new ArrayList<>(running.remove(
                names,
                cascade,
                new JournaledChange(home, journal, updates, Set.of(), null, all -> Purpose.without(all, names))));
        for (String name : names) {
            try {
                disabledMods.set(name, false);
            } catch (BadInput e) {
                changes.add(new ModChange.Warning(name, e.getMessage()));
            }
        }
        return changes;
    }

    private static List<String> versions(List<ModUpdate> updates) {
        List<String> titles = new ArrayList<>();
        for (ModUpdate update : updates) {
            if (update.old.manifest != null) {
                titles.add(Text.title(update.old.manifest));
            }
            if (update.incoming != null) {
                titles.add(Text.title(update.name(), update.incoming.release().version()));
            }
        }
        return titles;
    }
}
