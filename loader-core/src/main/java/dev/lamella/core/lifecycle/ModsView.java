package dev.lamella.core.lifecycle;

import dev.lamella.api.Leak;
import dev.lamella.api.Mod;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.core.layer.ModClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The API's view of the roster and the operations. */
final class ModsView implements Mods {
    private final Kernel kernel;

    ModsView(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public List<Mod> all() {
        List<Mod> all = new ArrayList<>();
        for (LoadedMod mod : kernel.roster().inOrder()) {
            all.add(mod.context);
        }
        return Collections.unmodifiableList(all);
    }

    @Override
    public Optional<Mod> find(String name) {
        LoadedMod mod = kernel.roster().get(name);
        return mod == null ? Optional.empty() : Optional.of(mod.context);
    }

    @Override
    public Optional<Mod> owner(Class<?> type) {
        for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof ModClassLoader ours) {
                LoadedMod mod = kernel.roster().get(ours.layer().snapshot().name());
                return mod != null && mod.linked.layer() == ours.layer() ? Optional.of(mod.context) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    @Override
    public List<ModStatus> statuses() {
        return kernel.roster().statuses();
    }

    @Override
    public List<Leak> leaks() {
        return kernel.leaks().leaks();
    }

    @Override
    public CompletableFuture<Outcome> load(String name) {
        return submit(name, () -> kernel.loading().load(name));
    }

    @Override
    public CompletableFuture<Outcome> enable(String name, boolean cascade) {
        return submit(name, () -> kernel.switching().enable(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> disable(String name, boolean cascade) {
        return submit(name, () -> kernel.switching().disable(name, cascade, false));
    }

    @Override
    public CompletableFuture<Outcome> unload(String name, boolean cascade) {
        return submit(name, () -> kernel.switching().unload(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reactivate(String name, boolean cascade) {
        return submit(name, () -> kernel.switching().reactivate(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reload(String name) {
        return submit(name, () -> kernel.loading().reload(List.of(name)));
    }

    private CompletableFuture<Outcome> submit(String name, Operation operation) {
        Objects.requireNonNull(name, "name");
        return kernel.submit(operation).thenApply(reply -> new Outcome(reply.problems()));
    }
}
