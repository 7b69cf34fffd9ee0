package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.Installs;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.Transaction;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.loading.manifest.Candidate;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves {@code install}, {@code rollback} and {@code remove}, each as one transaction, in a running home or a stopped one. */
public final class Installer implements Installs {
    private final Site site;
    private final Home home;
    private final @Nullable Kernel kernel;

    /** With a kernel, each method must run inside one of its operations. */
    public Installer(Site site, @Nullable Kernel kernel) {
        this.site = site;
        this.home = site.home();
        this.kernel = kernel;
    }

    /** Plans the update of one of the command's arguments. */
    private interface Planning<T> {
        ModUpdate plan(T argument, ModLocator locator, Journal journal) throws Rejection, IOException, BadInput;
    }

    /** Carries the updates out, and returns what there is to say besides. */
    private interface Execution {
        List<String> run(List<ModUpdate> updates, ModScan scan, Journal journal)
                throws Rejection, IOException, BadInput;
    }

    @Override
    public String install(List<Path> sources) throws Rejection {
        return transact("installed", sources, this::planInstall, this::replace);
    }

    private ModUpdate planInstall(Path source, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        ModPackage incoming = ModPackage.unpack(source.toAbsolutePath().normalize(), journal.stage(), site.contents());
        InstalledMod old = locator.replacedBy(incoming);
        if (Files.isDirectory(old.folder) && Files.isSameFile(source, old.folder)) {
            // The user's files in it would pass for the package's.
            throw new BadInput(
                    incoming.label() + " is the folder that " + old.name + " runs from. Use load or reload.");
        }
        return new ModUpdate(home, ModUpdate.Kind.INSTALL, old, incoming);
    }

    @Override
    public String rollback(List<String> names) throws Rejection {
        return transact("rolled back", names, this::planRollback, this::replace);
    }

    private ModUpdate planRollback(String name, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        InstalledMod old = locator.existing(name);
        ModPackage earlier = ModPackage.earlier(name, old.record, old.store);
        return new ModUpdate(home, ModUpdate.Kind.ROLLBACK, locator.replacedBy(earlier), earlier);
    }

    @Override
    public String remove(List<String> names, boolean cascade) throws Rejection {
        return transact(
                "removed", names, this::planRemove, (updates, scan, journal) -> remove(updates, cascade, journal));
    }

    private ModUpdate planRemove(String name, ModLocator locator, Journal journal)
            throws Rejection, IOException, BadInput {
        var update = new ModUpdate(home, ModUpdate.Kind.REMOVE, locator.existing(name), null);
        if (update.plan().changes().isEmpty()) {
            throw new BadInput(home.label(update.old.folder)
                    + " has no manifest, so Lamella cannot tell whose its files " + "are. Move or delete it yourself.");
        }
        return update;
    }

    private <T> String transact(String done, List<T> arguments, Planning<T> planning, Execution execution)
            throws Rejection {
        List<String> names = arguments.stream()
                .map(argument -> argument instanceof Path path ? FileTrees.name(path) : argument.toString())
                .toList();
        if (!site.locked()) {
            throw new Rejection(names.get(0), Code.REFUSED, "The home " + home.dir() + " cannot be written to.");
        }
        List<ModUpdate> updates = new ArrayList<>();
        Journal journal = null;
        try (var scan = new ModScan(site, loaded())) {
            journal = Journal.begin(home);
            scan.readUnloaded();
            for (T argument : new LinkedHashSet<>(arguments)) {
                updates.add(planning.plan(argument, new ModLocator(home, scan, loaded()), journal));
            }
            requireDistinct(updates);
            return report(updates, unnoticedByWatcher(updates, execution, scan, journal));
        } catch (IOException | BadInput e) {
            String message = e instanceof IOException cause
                    ? Text.list(names) + " cannot be " + done + ": " + InstallReport.reason(cause)
                    : String.valueOf(e.getMessage());
            throw new Rejection(names.get(0), Code.REFUSED, Text.printable(message)).concerning(versions(updates));
        } catch (Rejection e) {
            throw InstallReport.explained(e, home, updates, journal == null ? Map.of() : journal.setAside())
                    .concerning(versions(updates));
        } finally {
            if (journal != null) {
                journal.finish(updates.stream().map(update -> update.old.store).toList());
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

    /** Spares the watcher the files that this has changed, or changed and put back. */
    private List<String> unnoticedByWatcher(
            List<ModUpdate> updates, Execution execution, ModScan scan, Journal journal)
            throws Rejection, IOException, BadInput {
        FileStamps stamps = site.stamps();
        Set<Path> places = new HashSet<>();
        for (ModUpdate update : updates) {
            places.addAll(update.old.locations);
            places.addAll(List.of(update.old.folder, update.old.pathOf(Release.JAR)));
        }
        Collection<Path> dealtWith = places.stream()
                .filter(place -> stamps.of(place).equals(stamps.taken(place)))
                .toList();
        try {
            List<String> said = execution.run(updates, scan, journal);
            dealtWith = places;
            return said;
        } finally {
            dealtWith.forEach(place -> stamps.take(place, stamps.of(place)));
        }
    }

    /** Changes the files, with each mod started from them where it can be started now. */
    private List<String> replace(List<ModUpdate> updates, ModScan scan, Journal journal)
            throws Rejection, IOException, BadInput {
        Map<String, StagedMod> staged = new LinkedHashMap<>();
        Map<String, Manifest> waiting = new LinkedHashMap<>();
        Set<String> starting = new LinkedHashSet<>();
        for (ModUpdate update : updates) {
            var mod =
                    new StagedMod(update.old, Objects.requireNonNull(update.incoming), update.plan(), journal.stage());
            staged.put(update.name(), mod);
            Candidate candidate = mod.read(site.contents());
            if (startsNow(candidate.manifest())) {
                starting.add(update.name());
            } else {
                waiting.put(update.name(), candidate.manifest());
            }
            if (starting.contains(update.name()) || !loaded().containsKey(update.name())) {
                update.old.locations.forEach(scan::hide);
                scan.put(candidate);
            } else if (candidate.jar() != null) {
                candidate.jar().close();
            }
        }
        if (!waiting.isEmpty()) {
            DryRun.requireHarmless(site, updates, staged);
        }
        if (kernel == null || starting.isEmpty()) {
            Transaction.alone(new JointUpdate(home, journal, updates, name -> false));
            return kernel == null ? List.of() : afterReplace(kernel, waiting, updates);
        }
        for (ModUpdate update : updates) {
            update.saveAhead();
        }
        // A preload mod goes on running, so what it writes meanwhile is not new code's doing.
        var change =
                new JointUpdate(home, journal, updates, name -> starting.contains(name) || !loaded().containsKey(name));
        List<String> said = new ArrayList<>(List.of(kernel.loading().replace(starting, scan, change)));
        said.addAll(afterReplace(kernel, waiting, updates));
        return said;
    }

    private boolean startsNow(Manifest manifest) {
        LinkedMod running = loaded().get(manifest.name());
        if (kernel == null || manifest.isPreload()) {
            return false;
        }
        return running != null
                ? !running.manifest().isPreload()
                : !manifest.passive() && !site.disabledMods().names().contains(manifest.name());
    }

    private List<String> afterReplace(Kernel kernel, Map<String, Manifest> waiting, List<ModUpdate> updates) {
        List<String> said = new ArrayList<>();
        waiting.forEach((name, manifest) -> {
            LinkedMod running = loaded().get(name);
            if (running == null) {
                kernel.registry().note(new ModStatus(name, Optional.of(manifest), ModState.UNLOADED, Optional.empty()));
            }
            if (manifest.isPreload() || (running != null && running.manifest().isPreload())) {
                said.add(name + " is a preload mod, so this takes effect at the next start.");
            } else if (site.disabledMods().names().contains(name)) {
                said.add(name + " stays switched off, until: enable " + Text.word(name));
            }
        });
        updates.forEach(update -> said.addAll(kernel.loading().loadWaitingFor(update.name())));
        return said;
    }

    private List<String> remove(List<ModUpdate> updates, boolean cascade, Journal journal) throws Rejection, BadInput {
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        List<String> running = names.stream().filter(loaded()::containsKey).toList();
        if (!cascade && running.size() < names.size()) {
            DryRun.requireHarmless(site, updates, Map.of());
        }
        var change = new JointUpdate(home, journal, updates, name -> false);
        List<String> said = new ArrayList<>();
        if (kernel == null || running.isEmpty()) {
            Transaction.alone(change);
        } else {
            said.add(kernel.switching().unload(running, cascade, "remove", change));
        }
        for (String name : names) {
            if (kernel != null) {
                kernel.registry().forget(name);
            }
            try {
                site.disabledMods().set(name, false);
            } catch (BadInput e) {
                said.add(e.getMessage());
            }
        }
        return said;
    }

    private String report(List<ModUpdate> updates, List<String> besides) {
        Stream<String> summaries = updates.stream().map(update -> InstallReport.summary(home, update));
        String first = Stream.concat(summaries, besides.stream()).collect(Collectors.joining(" "));
        return Stream.concat(
                        Stream.of(first),
                        updates.stream().flatMap(update -> InstallReport.notes(home, update).stream()))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> versions(List<ModUpdate> updates) {
        List<String> titles = new ArrayList<>();
        for (ModUpdate update : updates) {
            if (update.old.manifest != null) {
                titles.add(Text.title(update.old.manifest));
            }
            if (update.incoming != null) {
                titles.add((update.name() + " " + update.incoming.release().version()).strip());
            }
        }
        return titles;
    }

    private Map<String, LinkedMod> loaded() {
        return kernel == null ? Map.of() : kernel.registry().linked();
    }
}
