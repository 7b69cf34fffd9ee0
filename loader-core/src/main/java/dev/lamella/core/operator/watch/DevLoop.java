package dev.lamella.core.operator.watch;

import dev.lamella.api.Manifest;
import dev.lamella.api.Outcome;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Operations.OperationRunner;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.operator.project.NeededMods;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.project.ProjectBuild;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.slf4j.event.Level;

/**
 * Installs each complete build of some projects, as an operator would. So the guarantees of a reload hold for each save
 * in an IDE.
 */
public final class DevLoop implements Runnable, AutoCloseable {
    /** The home inside a project. Lamella keeps the mods that the project needs in it. */
    public static final String OWN_HOME = "run";

    private static final String REQUESTER = "--dev";
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int PAUSE_PER_SCAN_TIME = 4;

    private final Home home;
    private final TempCopies copies;
    private final ModScanner scanner;
    private final Operations operations;
    private final ModQueries mods;
    private final boolean ownsHome;
    private final Map<Path, FollowedProject> projects = new LinkedHashMap<>();

    /** What each needed package looked like when it was installed. */
    private final Map<Path, Map<Path, String>> installedPackages = new HashMap<>();

    private final CountDownLatch closed = new CountDownLatch(1);

    public DevLoop(
            List<Project> projects,
            Home home,
            TempCopies copies,
            ModScanner scanner,
            Operations operations,
            ModQueries mods) {
        this.home = home;
        this.copies = copies;
        this.scanner = scanner;
        this.operations = operations;
        this.mods = mods;
        this.ownsHome = projects.stream()
                .anyMatch(project -> project.dir().resolve(OWN_HOME).equals(home.dir()));
        projects.forEach(project -> this.projects.put(project.dir(), new FollowedProject(project)));
    }

    /** Installs the present builds before any mod has started, so that they start as they would anywhere. */
    public void installFirst(InstallOperations stoppedHome) {
        readChanged();
        projects.values().forEach(FollowedProject::report);
        var log = new OperationLog(REQUESTER, Level.WARN, name -> null);
        install((packages, names) -> stoppedHome.install(InstallRequest.of(packages), null, log));
    }

    /**
     * Follows the builds until the scope ends. It begins in its turn among the operations, and so never begins once a
     * shutdown has started.
     */
    public void start(RuntimeThreads threads, Scope scope) {
        operations.await(REQUESTER, unused -> {
            threads.factory("dev").newThread(scope.own(this)).start();
            return new Outcome(List.of(), List.of());
        });
    }

    @Override
    public void run() {
        try {
            for (long pause = SHORTEST_PAUSE_NANOS; !closed.await(pause, TimeUnit.NANOSECONDS); ) {
                long start = System.nanoTime();
                boolean still =
                        projects.values().stream().filter(FollowedProject::look).count() == projects.size();
                pause = Math.max(SHORTEST_PAUSE_NANOS, (System.nanoTime() - start) * PAUSE_PER_SCAN_TIME);
                try {
                    if (still && readChanged()) {
                        install((packages, names) -> operations.await(REQUESTER, on -> replace(packages, names, on)));
                    }
                } catch (RuntimeException fault) {
                    Log.CORE.error("A build could not be installed", fault);
                }
            }
        } catch (InterruptedException e) {
            Log.CORE.warn("--dev was interrupted, and no longer follows the builds.");
        }
    }

    private Outcome replace(List<Path> packages, List<String> names, OperationRunner on) {
        Outcome result = on.installWithoutProbation(packages);
        if (result.problems().isEmpty()) {
            names.forEach(name -> ChangeApplier.retryFailedEnables(name, mods, on));
        }
        return result;
    }

    /** Tells whether there is a new build. The projects of needed mods are followed too. */
    private boolean readChanged() {
        boolean changed = false;
        for (Deque<FollowedProject> queue = new ArrayDeque<>(projects.values()); !queue.isEmpty(); ) {
            FollowedProject next = queue.remove();
            changed |= next.readIfChanged();
            for (Path mod : next.latest().map(this::neededMods).orElse(List.of())) {
                if (Project.isOne(mod) && !projects.containsKey(mod)) {
                    queue.add(projects.computeIfAbsent(mod, dir -> new FollowedProject(new Project(dir))));
                }
            }
        }
        return changed;
    }

    private List<Path> neededMods(ProjectBuild build) {
        return ownsHome ? build.description().mods() : List.of();
    }

    /** A build that was refused is tried again with the next of any project, which may be what it needed. */
    private void install(BiFunction<List<Path>, List<String>, Outcome> installer) {
        Map<FollowedProject, ProjectBuild> pending = new LinkedHashMap<>();
        projects.values().forEach(followed -> followed.pending().ifPresent(build -> pending.put(followed, build)));
        Map<Path, Map<Path, String>> needed = changedPackages();
        if (pending.isEmpty() && needed.isEmpty()) {
            return;
        }
        Path staging = copies.newPath("dev");
        try {
            List<String> names = pending.values().stream()
                    .map(build -> build.manifest().name())
                    .toList();
            if (installer
                    .apply(packages(pending.values(), needed.keySet(), staging), names)
                    .problems()
                    .isEmpty()) {
                installedPackages.putAll(needed);
                // A renamed mod's old build would go on answering.
                pending.forEach((followed, build) -> followed.installed(build)
                        .ifPresent(old -> operations.await(REQUESTER, on -> on.remove(List.of(old), false, false))));
            } else {
                pending.keySet().stream()
                        .map(followed -> followed.project.outdatedHint())
                        .filter(hint -> !hint.isEmpty())
                        .forEach(hint -> Log.CORE.warn("{}", hint));
            }
        } catch (BadInput e) {
            Log.CORE.error("{}", e.getMessage());
        } finally {
            TempCopies.discard(staging);
        }
    }

    /**
     * The needed packages that the home does not have as they are now. A project that is followed takes precedence over
     * a package of its mod.
     */
    private Map<Path, Map<Path, String>> changedPackages() {
        List<ProjectBuild> builds = projects.values().stream()
                .flatMap(followed -> followed.latest().stream())
                .toList();
        List<Path> all = builds.stream()
                .flatMap(build -> neededMods(build).stream())
                .filter(mod -> !Project.isOne(mod))
                .toList();
        Map<Path, Map<Path, String>> changed = new LinkedHashMap<>();
        for (Path mod : NeededMods.firstOfEach(
                all, builds.stream().map(build -> build.manifest().name()).toList())) {
            changed.put(mod, FollowedProject.stamp(List.of(mod)));
        }
        changed.entrySet().removeAll(installedPackages.entrySet());
        return changed;
    }

    private List<Path> packages(Collection<ProjectBuild> builds, Set<Path> needed, Path staging) throws BadInput {
        List<Path> packages = new ArrayList<>(needed);
        for (ProjectBuild build : builds) {
            requireNoRelease(build.manifest().name());
            build.warnings().forEach(warning -> Log.CORE.warn("{}", warning));
            packages.add(build.writeInto(staging, null));
        }
        return packages;
    }

    /**
     * Refuses to replace a released version, because a few saves would push it out of the versions that a roll-back can
     * reach.
     */
    private void requireNoRelease(String name) throws BadInput {
        for (Path location : ownsHome ? List.<Path>of() : home.listRoots()) {
            try {
                Manifest found = scanner.manifestAt(location);
                if (found != null && found.name().equalsIgnoreCase(name) && !ProjectBuild.isDevelopment(found)) {
                    throw new BadInput("--dev does not replace " + Text.title(found) + ", which is installed in "
                            + home.label(location) + ". Take it out with `remove " + Text.word(name)
                            + "`, which leaves your files, and build again.");
                }
            } catch (IOException unreadable) {
                // The install reports it, if it matters.
            }
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
