package dev.lamella.core.operator.deploy;

import dev.lamella.api.LockedMod;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModRepositories;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.FileOperations;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.lifecycle.operation.InstallRequest.Incoming;
import dev.lamella.core.lifecycle.operation.InstallRequest.Kept;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.operator.deploy.DependencyFinder.Found;
import dev.lamella.core.operator.install.ModStore;
import dev.lamella.core.operator.install.PackageReader;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@code install}, {@code apply}, {@code lock}, {@code verify} and {@code outdated}. It downloads on the caller's thread, and
 * takes a turn among the operations only to read or change the home.
 */
public final class Deployer {
    /** Runs work as one operation, and waits for it. */
    public interface Turns {
        Outcome take(Function<FileOperations, Outcome> work);
    }

    /** Gives the entries of a lock file as they are now. */
    public interface Entries {
        List<LockedMod> read() throws BadInput;
    }

    /** A mod from a repository, whether any repository lists a release of it, and the releases after its own. */
    public record Outdated(String mod, Coordinates installed, boolean listed, List<String> newer) {}

    private interface Work<T> {
        T run(Downloads downloads) throws IOException, BadInput, Rejection;
    }

    private final Home home;
    private final Set<String> builtIns;
    private final Supplier<Optional<ModRepositories>> repositories;
    private final @Nullable TempCopies copies;
    private final PackageReader packages;

    /** {@code copies} is {@code null} if the home is only read. */
    public Deployer(
            Home home,
            Set<String> builtIns,
            Supplier<Optional<ModRepositories>> repositories,
            @Nullable TempCopies copies,
            PackageReader packages) {
        this.home = home;
        this.builtIns = builtIns;
        this.repositories = repositories;
        this.copies = copies;
        this.packages = packages;
    }

    private <T> T withDownloads(Work<T> work) throws Rejection {
        try (var downloads =
                new Downloads(repositories, copies, packages, home.settings().repositories())) {
            return work.run(downloads);
        } catch (IOException e) {
            String message = e instanceof FileSystemException
                    ? "A download cannot be stored: " + ErrorText.describe(e) + "."
                    : e.getMessage();
            throw new Rejection("", Code.DOWNLOAD_FAILED, Text.printable(String.valueOf(message)));
        } catch (BadInput e) {
            throw new Rejection("", Code.REFUSED, e.getMessage());
        }
    }

    public static List<ModOnDisk> inventory(Turns turns, boolean compareFiles) throws Rejection {
        List<ModOnDisk> mods = new ArrayList<>();
        Outcome result = turns.take(on -> on.inventory(compareFiles, mods::add));
        if (!result.problems().isEmpty()) {
            throw new Rejection(result.problems());
        }
        return mods;
    }

    public Outcome install(Turns turns, List<String> sources, Set<Option> options) throws Rejection {
        return withDownloads(downloads -> {
            List<Incoming> packages = new ArrayList<>();
            if (sources.stream().anyMatch(Sources::isInRepository)) {
                withDependencies(turns, sources, downloads).forEach(found -> packages.add(found.incoming()));
            } else {
                for (String source : sources) {
                    packages.add(Incoming.of(Sources.path(Path.of(""), source)));
                }
            }
            var request = new InstallRequest(packages, List.of(), List.of(), options);
            return withNotes(turns.take(on -> on.install(request)), fetchNotes(request));
        });
    }

    private List<Found> withDependencies(Turns turns, List<String> sources, Downloads downloads)
            throws IOException, BadInput, Rejection {
        Map<String, Manifest> installed = new HashMap<>();
        for (ModOnDisk mod : inventory(turns, false)) {
            Optional.ofNullable(mod.manifest()).ifPresent(manifest -> installed.put(mod.name(), manifest));
        }
        var finder = new DependencyFinder(downloads, installed, builtIns);
        List<Found> asked = new ArrayList<>();
        for (String source : sources) {
            if (Sources.isInRepository(source)) {
                Coordinates coordinates = Sources.coordinates(source);
                asked.add(finder.read(downloads.require(coordinates)));
            } else {
                Incoming file = Incoming.of(Sources.path(Path.of(""), source));
                asked.add(new Found(file, downloads.manifestOf(file), null));
            }
        }
        return finder.complete(asked);
    }

    private static List<String> fetchNotes(InstallRequest request) {
        List<String> fetched = request.packages().stream()
                .map(Incoming::source)
                .filter(Sources::isInRepository)
                .toList();
        return fetched.isEmpty()
                ? List.of()
                : List.of((request.dryRun() ? "It would fetch " : "Fetched ") + Text.list(fetched) + ".");
    }

    private static Outcome withNotes(Outcome result, List<String> notes) {
        List<ModChange> changes = new ArrayList<>(result.changes());
        notes.forEach(note -> changes.add(new ModChange.Warning("", note)));
        return result.problems().isEmpty() ? new Outcome(changes, List.of()) : result;
    }

    public static List<LockedMod> read(Path lockFile) throws BadInput {
        return LockFile.read(lockFile.toAbsolutePath().normalize());
    }

    public Outcome apply(Turns turns, Entries lock, Set<String> ignored, Set<Option> options) throws Rejection {
        return withDownloads(downloads -> {
            Map<LockedMod, Incoming> packages = new HashMap<>();
            while (true) {
                // The file and the home may change during a download, so both are read again after it.
                List<LockedMod> entries = lock.read();
                List<LockedMod> lacking = new ArrayList<>();
                Outcome result = turns.take(on -> OperationLog.unlogged(() -> {
                    var plan = new ApplyPlan(entries, inventory(work -> work.apply(on), true), ignored);
                    List<Incoming> incoming = new ArrayList<>();
                    List<Kept> kept = new ArrayList<>();
                    for (LockedMod entry : plan.differing()) {
                        int steps = options.contains(Option.PROVEN) ? stepsBackTo(entry) : 0;
                        if (steps > 0) {
                            kept.add(new Kept(entry.name(), steps));
                        } else if (packages.containsKey(entry)) {
                            incoming.add(packages.get(entry));
                        } else {
                            lacking.add(entry);
                        }
                    }
                    List<String> pruned = options.contains(Option.PRUNE) ? plan.unlisted() : List.of();
                    return lacking.isEmpty()
                            ? carryOut(plan, new InstallRequest(incoming, kept, pruned, options), on)
                            : List.of();
                }));
                if (lacking.isEmpty()) {
                    return result;
                }
                for (LockedMod entry : lacking) {
                    packages.put(entry, packageOf(entry, downloads));
                }
            }
        });
    }

    private int stepsBackTo(LockedMod entry) throws Rejection {
        try {
            return ModStore.stepsBackTo(home, entry);
        } catch (IOException | BadInput e) {
            throw new Rejection(
                    entry.name(),
                    Code.REFUSED,
                    "The earlier versions of " + entry.name() + " cannot be read: " + e.getMessage());
        }
    }

    private static List<ModChange> carryOut(ApplyPlan plan, InstallRequest request, FileOperations on)
            throws Rejection {
        List<ModChange> changes = new ArrayList<>();
        if (!request.isEmpty()) {
            Outcome result = withNotes(on.install(request), fetchNotes(request));
            if (!result.problems().isEmpty()) {
                throw new Rejection(result.problems());
            }
            changes.addAll(result.changes());
        }
        changes.addAll(plan.unchanged());
        if (request.pruned().isEmpty() && !plan.unlisted().isEmpty()) {
            changes.add(new ModChange.Warning(
                    "",
                    "The lock file does not list " + Text.list(plan.unlisted())
                            + ". To remove what it does not list, add --prune."));
        }
        return changes;
    }

    private static Incoming packageOf(LockedMod entry, Downloads downloads) throws IOException, BadInput, Rejection {
        String mod = entry.name();
        if (entry.source().isEmpty()) {
            throw new Rejection(
                    mod,
                    Code.NOT_FOUND,
                    Text.printable(
                            "This home does not have "
                                    + Text.title(mod, entry.version())
                                    + " with the digest that was locked, and the lock file has no source for it. Install it from its package, or write the lock file again."));
        }
        Path file = Sources.isInRepository(entry.source())
                ? downloads.require(Sources.coordinates(entry.source())).file()
                : Path.of(entry.source());
        return new Incoming(file, entry.source(), entry);
    }

    /** Writes a lock file, and returns the mods that are in it. */
    public static List<ModOnDisk> lock(Turns turns, Path file) throws Rejection {
        List<ModOnDisk> mods = inventory(turns, true);
        try {
            LockFile.write(file.toAbsolutePath().normalize(), asLocked(mods));
        } catch (BadInput e) {
            throw new Rejection("", Code.REFUSED, e.getMessage());
        }
        return mods;
    }

    public static List<LockedMod> asLocked(List<ModOnDisk> mods) throws Rejection {
        List<LockedMod> entries = new ArrayList<>();
        for (ModOnDisk mod : mods) {
            if (mod.manifest() == null) {
                throw new Rejection(
                        mod.name(),
                        Code.BAD_MANIFEST,
                        mod.name()
                                + " is gone or has no usable manifest, so it cannot be locked. Install it again, or run: remove "
                                + Text.word(mod.name()));
            }
            entries.add(ApplyPlan.asLocked(mod));
        }
        return List.copyOf(entries);
    }

    /** Each mod that came from a repository, also one that is up to date. */
    public List<Outdated> outdated(Turns turns) throws Rejection {
        return withDownloads(downloads -> {
            List<Outdated> found = new ArrayList<>();
            for (ModOnDisk mod : inventory(turns, false)) {
                if (mod.present() && Sources.isInRepository(mod.source())) {
                    Coordinates installed = Sources.coordinates(mod.source());
                    var any = new Coordinates(installed.group(), installed.artifact(), "");
                    boolean listed = !downloads.session().releasesAfter(any).isEmpty();
                    found.add(new Outdated(
                            mod.name(), installed, listed, downloads.session().releasesAfter(installed)));
                }
            }
            return found;
        });
    }
}
