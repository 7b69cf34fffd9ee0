package dev.lamella.fleet;

import dev.lamella.api.LockedMod;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModState;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The home of the runtime that this mod runs in. */
final class RuntimeHome implements Home {
    private final ModContext mod;
    private final Set<String> ignored;
    private final Path original;

    /** The mod never replaces itself, because it would leave the fleet in the middle of the roll-out. */
    RuntimeHome(ModContext mod, List<String> ignored) {
        this.mod = mod;
        this.ignored = Stream.concat(ignored.stream(), Stream.of(mod.name())).collect(Collectors.toSet());
        this.original = mod.dataDir().resolve("original-mods.json");
    }

    @Override
    public CompletableFuture<Reply> apply(List<LockedMod> lock, Option... options) {
        Option[] pruning =
                Stream.concat(Stream.of(options), Stream.of(Option.PRUNE)).toArray(Option[]::new);
        return mod.mods().deployment().apply(lock, ignored, pruning);
    }

    @Override
    public void noteOriginal() throws Exception {
        if (!Files.exists(original)) {
            Path draft = Files.createDirectories(mod.dataDir()).resolve("original-mods.draft");
            Files.write(
                    draft,
                    Store.encode(mod.mods().deployment().installed().get()),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(draft, original, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public Optional<List<LockedMod>> original() throws IOException {
        return Files.exists(original)
                ? Optional.of(List.of(Store.decode(Files.readAllBytes(original), LockedMod[].class)))
                : Optional.empty();
    }

    @Override
    public void forgetOriginal() throws IOException {
        Files.deleteIfExists(original);
    }

    @Override
    public Map<String, String> versions() {
        Map<String, String> versions = new TreeMap<>();
        mod.mods().statuses().stream()
                .filter(status -> !ignored.contains(status.name()))
                .forEach(status -> versions.put(
                        status.name(),
                        status.manifest()
                                        .flatMap(Manifest::version)
                                        .map(Version::toString)
                                        .orElse("")
                                + (status.state() == ModState.ENABLED
                                        ? ""
                                        : " (" + status.state().id() + ")")));
        return versions;
    }

    /** A mod that somebody has switched off is no problem, unless it is required. */
    @Override
    public String problem() {
        return Words.of(mod.mods().health().stream()
                .filter(health -> !health.mod().equals(mod.name()))
                .filter(health ->
                        health.required() || health.state() == ModState.ENABLED || health.state() == ModState.FAILED)
                .flatMap(health -> health.problem().stream())
                .toList());
    }
}
