package dev.lamella.junit;

import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import dev.lamella.core.ModProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The temporary home of one test, and the runtime in it. */
final class TestRuntime implements AutoCloseable {
    final Path home;
    final Path project;
    final Set<Path> neighbours = new LinkedHashSet<>();
    final List<Consumer<? super LamellaBuilder>> choices = new ArrayList<>();
    final Fakes fakes = new Fakes();

    @Nullable
    String settings;

    private final Path work;
    private @Nullable Lamella lamella;
    private @Nullable AssertionError failure;
    private String name = "";

    TestRuntime(Path project) throws IOException {
        this.project = project;
        work = Files.createTempDirectory("lamella-test-");
        home = Files.createDirectory(work.resolve("home"));
    }

    boolean hasStarted() {
        return lamella != null;
    }

    /** The name of the mod under test. */
    String name() {
        lamella();
        return name;
    }

    Lamella lamella() {
        if (failure != null) {
            throw failure;
        }
        try {
            return lamella != null ? lamella : start();
        } catch (IOException | AssertionError e) {
            failure = new AssertionError(e.getMessage(), e.getCause());
            throw failure;
        }
    }

    private Lamella start() throws IOException {
        ModProject tested = ModProject.in(project)
                .orElseThrow(() -> new IOException(project + " has no src/main/mod/manifest.json."));
        ModProject.Packed mod = tested.packInto(work.resolve("packages"));
        name = mod.manifest().name();
        if (mod.manifest().type().equals("spring")) {
            throw new IOException(name + " is a Spring mod, which runs only in its application."
                    + " Put @SpringModTest on the test's class in place of this extension.");
        }
        LamellaBuilder builder = Lamella.at(home)
                .locale("en_US")
                .platform(mod.manifest().platform() == Platform.CLIENT ? Platform.CLIENT : Platform.SERVER)
                // An extender's module may reach into every mod, as the copying of records needs.
                .extend(fakes.extender())
                .beforeStart(fakes::offerIn);
        choices.forEach(choice -> choice.accept(builder));

        List<String> install = new ArrayList<>(List.of("install", mod.folder().toString()));
        tested.packNeededMods(work.resolve("packages"), List.copyOf(neighbours))
                .forEach(other -> install.add(other.toString()));
        requireNone(builder.offline(install).problems(), tested);
        if (settings != null) {
            Path config =
                    Files.createDirectories(home.resolve("mods").resolve(name).resolve("config"));
            Files.writeString(config.resolve("config.json"), settings);
        }

        Lamella started = builder.start();
        lamella = started;
        requireNone(
                started.mods().statuses().stream()
                        .flatMap(status -> status.problem().stream())
                        .toList(),
                tested);
        // Nothing else would load a passive mod.
        requireNone(
                started.mods().find(name).isPresent()
                        ? List.of()
                        : started.mods().load(name).join().problems(),
                tested);
        if (!fakes.unused().isEmpty()) {
            throw new AssertionError("No mod can see " + String.join(" or ", fakes.unused())
                    + ", so a fake of it would never be called.");
        }
        return started;
    }

    private void requireNone(List<Problem> problems, ModProject tested) {
        if (!problems.isEmpty()) {
            boolean lacks = problems.stream()
                    .anyMatch(problem -> !Set.of(Problem.Code.CALLBACK_FAILED, Problem.Code.REFUSED)
                            .contains(problem.code()));
            throw new AssertionError(
                    (name + " did not start:\n" + describe(problems) + "\n" + (lacks ? tested.outdatedHint() : ""))
                            .strip());
        }
    }

    static String describe(List<Problem> problems) {
        return problems.stream()
                .map(problem -> problem.code() + ": " + problem.message())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() throws IOException {
        if (lamella != null) {
            lamella.close();
        }
        try (Stream<Path> files = Files.walk(work)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
