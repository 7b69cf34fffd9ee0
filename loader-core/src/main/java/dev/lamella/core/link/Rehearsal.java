package dev.lamella.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Manifest;
import dev.lamella.api.Platform;
import dev.lamella.core.layer.ModLayer;
import dev.lamella.core.layer.SharedModules;
import dev.lamella.core.layer.Snapshot;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.manifest.ManifestReader;
import dev.lamella.core.plan.Contender;
import dev.lamella.core.plan.Environment;
import dev.lamella.core.plan.Planner;
import dev.lamella.core.plan.Request;
import dev.lamella.core.scope.Threads;
import dev.lamella.core.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Takes an imaginary, empty mod through the steps while the home is being opened. In a cold JVM much of a start is the
 * loading of the runtime's own classes, and this moves that to a core that would be idle.
 */
public final class Rehearsal implements Runnable, Callable<SharedModules> {
    private static final String MANIFEST =
            "{\"name\": \"rehearsal\", \"version\": \"1\", \"dependencies\": [\"java\"]}";

    private final List<Module> modules;
    private final List<SharedModules.Packages> packages;
    private final FutureTask<SharedModules> shared = new FutureTask<>(this);

    /** Begins at once, with the shared modules that the real start needs too. */
    public Rehearsal(Threads threads, List<Module> modules, List<SharedModules.Packages> packages) {
        this.modules = List.copyOf(modules);
        this.packages = List.copyOf(packages);
        threads.factory("rehearsal").newThread(this).start();
    }

    public SharedModules shared() {
        return Threads.await(shared);
    }

    @Override
    public SharedModules call() {
        return new SharedModules(modules, packages);
    }

    @Override
    public void run() {
        shared.run();
        try {
            Manifest manifest = new ManifestReader(MANIFEST.getBytes(UTF_8), "").read(false);
            var environment = new Environment(
                    Platform.SERVER, Map.of("java", manifest.version().orElseThrow()), Set.of(Manifest.NATIVE));
            List<Contender> found = List.of(new Contender(manifest, "", List.of()));
            Planner.plan(new Request(environment, found, Map.of(), Map.of(), Set.of(), null, Map.of()));
            Path nowhere = Path.of("");
            var candidate = new Candidate(manifest, nowhere, "", nowhere, nowhere, null, List.of());
            var snapshot = new Snapshot(candidate, null, List.of(), Map.of(), Map.of(), null, Map.of());
            new ModLayer(snapshot, List.of(), shared.get(), module -> null, null, manifest.name()).loader();
        } catch (BadInput | ExecutionException | InterruptedException e) {
            // The real start meets the same fault, and reports it.
        }
    }
}
