package dev.lamella.core.lifecycle;

import dev.lamella.api.Leak;
import dev.lamella.api.Mod;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.core.loading.layer.ModClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The API's view of the roster and the operations. */
final class ModsView implements Mods {
    private final Kernel kernel;

    private final String requester;

    ModsView(Kernel kernel, String requester) {
        this.kernel = kernel;
        this.requester = requester;
    }

    @Override
    public List<Mod> all() {
        List<Mod> all = new ArrayList<>();
        for (LoadedMod mod : kernel.registry().inOrder()) {
            all.add(mod.context);
        }
        return Collections.unmodifiableList(all);
    }

    @Override
    public Optional<Mod> find(String name) {
        LoadedMod mod = kernel.registry().get(name);
        return mod == null ? Optional.empty() : Optional.of(mod.context);
    }

    @Override
    public Optional<Mod> owner(Class<?> type) {
        for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof ModClassLoader ours) {
                LoadedMod mod = kernel.registry().get(ours.layer().snapshot().name());
                return mod != null && mod.linked.layer() == ours.layer() ? Optional.of(mod.context) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    @Override
    public List<ModStatus> statuses() {
        return kernel.registry().statuses();
    }

    @Override
    public List<Leak> leaks() {
        return kernel.leaks().leaks();
    }

    @Override
    public CompletableFuture<Outcome> load(String name) {
        return submit("load", List.of(name), false, () -> kernel.loading().load(name));
    }

    @Override
    public CompletableFuture<Outcome> enable(String name, boolean cascade) {
        return submit("enable", List.of(name), cascade, () -> kernel.switching().enable(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> disable(String name, boolean cascade) {
        return submit(
                "disable", List.of(name), cascade, () -> kernel.switching().disable(name, cascade, false));
    }

    @Override
    public CompletableFuture<Outcome> unload(String name, boolean cascade) {
        return submit("unload", List.of(name), cascade, () -> kernel.switching().unload(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reactivate(String name, boolean cascade) {
        return submit(
                "reactivate", List.of(name), cascade, () -> kernel.switching().reactivate(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reload(String name) {
        return submit("reload", List.of(name), false, () -> kernel.loading().reload(List.of(name)));
    }

    @Override
    public CompletableFuture<Outcome> install(List<Path> packages) {
        List<Path> sources = List.copyOf(packages);
        return submit(
                "install",
                sources.stream().map(Path::toString).toList(),
                false,
                () -> kernel.installs().install(sources));
    }

    @Override
    public CompletableFuture<Outcome> rollback(List<String> names) {
        List<String> mods = List.copyOf(names);
        return submit("rollback", mods, false, () -> kernel.installs().rollback(mods));
    }

    @Override
    public CompletableFuture<Outcome> remove(List<String> names, boolean cascade) {
        List<String> mods = List.copyOf(names);
        return submit("remove", mods, cascade, () -> kernel.installs().remove(mods, cascade));
    }

    private CompletableFuture<Outcome> submit(
            String verb, List<String> arguments, boolean cascade, Operation operation) {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException("There is nothing to " + verb + ".");
        }
        return kernel.submit(OperationLog.Request.of(requester, verb, arguments, cascade), operation)
                .thenApply(reply -> new Outcome(reply.problems()));
    }
}
