package dev.lamella.core.operator.install;

import dev.lamella.api.ModChange;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.InstallOperations.Observer;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.lifecycle.operation.InstallRequest.Incoming;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.RunningMods;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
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
    private final StartCheck startCheck;
    private final Inventory inventory;
    private final Replacement replacement;
    private final FileStamps stamps;
    private final DisabledMods disabledMods;
    private final RunningMods running;

    /** Without the home's lock, every operation is refused. */
    public Installer(
            Home home,
            boolean locked,
            ModFormats formats,
            ModScanner scanner,
            StartCheck startCheck,
            FileStamps stamps,
            DisabledMods disabledMods,
            RunningMods running) {
        this.home = home;
        this.locked = locked;

        this.formats = formats;
        this.scanner = scanner;
        this.startCheck = startCheck;
        this.inventory = new Inventory(home, formats, scanner, stamps, running);
        this.replacement = new Replacement(home, formats, scanner, startCheck, stamps, running);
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

    private static Outcome run(
            OperationLog log, boolean dryRun, String verb, List<?> arguments, String options, OperationLog.Work work) {
        return dryRun ? OperationLog.unlogged(work) : log.run(verb, arguments, options, work);
    }

    @Override
    public Outcome install(InstallRequest request, @Nullable Observer probation, OperationLog log) {
        var purpose = new Purpose(request.force(), request.dryRun(), probation, List.of());
        List<Object> arguments = new ArrayList<>(request.packages());
        arguments.addAll(request.kept());
        List<Object> named = List.copyOf(arguments);
        arguments.addAll(request.pruned());
        Planning<Object> planning = (argument, locator, journal) -> {
            if (argument instanceof Incoming incoming) {
                return planInstall(incoming, locator, journal);
            } else if (argument instanceof InstallRequest.Kept kept) {
                return planRollback(kept.mod(), kept.steps(), locator);
            }
            ModUpdate removal = planRemove((String) argument, locator, journal);
            removal.restorable = true;
            return removal;
        };
        return run(
                log,
                request.dryRun(),
                "install",
                named,
                Operations.forced(request.force()) + (request.pruned().isEmpty() ? "" : " --prune"),
                () -> transact("installed", arguments, planning, replacing(purpose), request.dryRun()));
    }

    private ModUpdate planInstall(Incoming source, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        ModPackage incoming = ModPackage.unpack(source, journal.stage(), scanner.discovery(), formats);
        InstalledMod old = locator.replacedBy(incoming);
        if (Files.isDirectory(old.folder) && Files.isSameFile(source.file(), old.folder)) {
            // The user's files in that folder would be mistaken for the package's files.
            throw new BadInput(
                    incoming.label() + " is the folder that " + old.name + " runs from. Use load or reload.");
        }
        var update = new ModUpdate(home, old, incoming);
        // A user who installs a failed mod again wants to retry it, but a lock file says nothing about the states of
        // mods.
        update.unchanged = update.bringsNothingNew()
                && (incoming.locked()
                        || running.isEnabled(old.name)
                        || !running.startsNow(Objects.requireNonNull(incoming.manifest())))
                && !inventory.runsOtherCode(old, update.plan().uneditedFiles().keySet());
        return update;
    }

    @Override
    public Outcome rollback(List<String> mods, boolean force, boolean dryRun, OperationLog log) {
        return run(
                log,
                dryRun,
                "rollback",
                mods,
                Operations.forced(force),
                () -> transact(
                        "rolled back",
                        mods,
                        (name, locator, journal) -> planRollback(name, 1, locator),
                        replacing(new Purpose(force, dryRun, null, List.of())),
                        dryRun));
    }

    @Override
    public Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found) {
        return OperationLog.unlogged(() -> {
            inventory.read(compareFiles).forEach(found);
            return List.of();
        });
    }

    @Override
    public Outcome revert(List<Install> installs, OperationLog log) {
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
                () -> transact(
                        "rolled back", mods, planning, replacing(new Purpose(false, false, null, installs)), false));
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
        // A mod that apply has pruned is gone, but has an earlier version.
        boolean hasEarlier = FolderNames.fault(name) == null
                && !ModStore.earlierVersions(home, name).isEmpty();
        InstalledMod old = hasEarlier ? locator.find(name) : locator.existing(name);
        ModPackage earlier = ModPackage.earlier(name, steps, old.record, old.store);
        return new ModUpdate(home, locator.replacedBy(earlier), earlier);
    }

    @Override
    public Outcome remove(List<String> mods, boolean cascade, boolean dryRun, OperationLog log) {
        Execution removal = (updates, scan, journal) -> remove(updates, cascade, dryRun, journal);
        return run(
                log,
                dryRun,
                "remove",
                mods,
                Operations.options(cascade),
                () -> transact("removed", mods, this::planRemove, removal, dryRun));
    }

    private ModUpdate planRemove(String name, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        InstalledMod found = FolderNames.fault(name) == null ? locator.find(name) : null;
        if (found != null
                && found.locations.isEmpty()
                && found.wasInstalled()
                && !running.loaded().containsKey(name)) {
            // Somebody has deleted it by hand, and only its record is left.
            return new ModUpdate(home, found, null);
        }
        var update = new ModUpdate(home, locator.existing(name), null);
        if (update.plan().changes().isEmpty()) {
            throw new BadInput(home.label(update.old.folder)
                    + " has no manifest, so Lamella cannot tell whose its files " + "are. Move or delete it yourself.");
        }
        return update;
    }

    private <T> List<ModChange> transact(
            String done, List<T> arguments, Planning<T> planning, Execution execution, boolean dryRun)
            throws Rejection {
        List<String> names = arguments.stream()
                .map(argument ->
                        argument instanceof Incoming incoming ? FileTrees.name(incoming.file()) : argument.toString())
                .toList();
        if (!locked) {
            throw new Rejection(names.get(0), Code.REFUSED, "The home " + home.dir() + " cannot be written to.");
        }
        List<ModUpdate> updates = new ArrayList<>();
        List<Path> upToDate = new ArrayList<>();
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
            upToDate.addAll(dryRun ? List.of() : runningAsOnDisk(updates));
            List<ModChange> ofRunningMods = dryRun
                    ? execution.run(updates, scan, journal)
                    : runAndAcknowledge(updates, execution, scan, journal);
            upToDate.clear();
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
                // Files that a failure has put back look new, but are still the ones that run.
                upToDate.forEach(location -> stamps.noteRead(location, System.currentTimeMillis()));
            }
        }
    }

    /** Returns the locations of the loaded mods whose running code matches their files. */
    private List<Path> runningAsOnDisk(List<ModUpdate> updates) throws IOException {
        List<Path> locations = new ArrayList<>();
        for (ModUpdate update : updates) {
            LinkedMod loaded = running.loaded().get(update.name());
            if (loaded != null
                    && !inventory.runsOtherCode(
                            update.old, update.plan().uneditedFiles().keySet())) {
                locations.add(loaded.candidate().location());
            }
        }
        return locations;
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
        return (updates, scan, journal) -> replacement.run(updates, scan, journal, purpose);
    }

    private List<ModChange> remove(List<ModUpdate> updates, boolean cascade, boolean dryRun, Journal journal)
            throws Rejection, BadInput {
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        if (!cascade && !running.loaded().keySet().containsAll(names)) {
            startCheck.requireHarmless(updates, Map.of(), false);
        }
        List<ModChange> changes = new ArrayList<>(running.remove(
                names,
                cascade,
                new JournaledChange(
                        home, journal, updates, dryRun, Set.of(), null, all -> Purpose.without(all, names))));
        for (String name : dryRun ? List.<String>of() : names) {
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
