package dev.lamella.pf4j;

import dev.lamella.api.Manifest;
import dev.lamella.api.Mod;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.Lamella;
import dev.lamella.pf4j.ModWrapper.Driver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/** The mods behind the plugins of one manager. It turns what PF4J has decided into operations of the runtime. */
final class PluginMods {
    /** The loaded versions by their class loaders. Two versions of a plugin may overlap. */
    final Map<ClassLoader, PluginEntry> entries = new ConcurrentHashMap<>();
    /** Those that have an extension which needs other plugins. */
    final Set<ExtensionServices> conditional = ConcurrentHashMap.newKeySet();

    private final LamellaPluginManager manager;
    /** The mods that were installed into the first root because the application has loaded them from another folder. */
    private final Set<String> copied = ConcurrentHashMap.newKeySet();

    /** The file that PF4J has loaded for each mod. Other files may have the same id. */
    private final Map<String, Path> chosen = new ConcurrentHashMap<>();

    private volatile @Nullable Lamella lamella;
    private volatile boolean isOwn = true;
    /** The states of the plugins before an operation that loads some of them again. */
    private volatile Map<String, PluginState> earlierStates = Map.of();

    PluginMods(LamellaPluginManager manager) {
        this.manager = manager;
    }

    /** Uses an application's runtime. It is {@code null} if only the plugins themselves know this manager. */
    void attachTo(@Nullable Lamella runtime) {
        isOwn = false;
        lamella = runtime;
    }

    synchronized Lamella lamella() {
        Lamella runtime = lamella;
        if (runtime == null && !isOwn) {
            throw new IllegalStateException("The application has not attached this manager to its runtime.");
        }
        return runtime != null ? runtime : open();
    }

    /** The runtime loads no plugin at its start, since the application decides which ones PF4J's manager loads. */
    private Lamella open() {
        try {
            Files.createDirectories(manager.getPluginsRoot());
        } catch (IOException e) {
            throw new PluginRuntimeException(e, "The folder {} cannot be made.", manager.getPluginsRoot());
        }
        var starting = new AtomicBoolean(true);
        Lamella opened = manager.createRuntime()
                .modsPath(manager.getPluginsRoots().stream()
                        .filter(Files::isDirectory)
                        .map(Path::toAbsolutePath)
                        .toArray(Path[]::new))
                .format(new Pf4jFormat(starting::get, this::isPassedOver))
                .manager(new Pf4jManager(manager))
                .open();
        ExtensionServices.offerHosts(manager, opened.services());
        opened.start();
        starting.set(false);
        lamella = opened;
        return opened;
    }

    synchronized void closeOwnRuntime() {
        Lamella runtime = lamella;
        if (isOwn && runtime != null) {
            runtime.close();
            lamella = null;
        }
    }

    /** This frees the home for another manager. The next load starts a runtime again. */
    void closeOwnRuntimeIfEmpty() {
        if (running().filter(mods -> mods.all().isEmpty()).isPresent()) {
            closeOwnRuntime();
        }
    }

    private Optional<Mods> running() {
        Lamella runtime = lamella;
        return runtime != null
                ? Optional.of(runtime.mods())
                : entries.values().stream().findAny().map(entry -> entry.mod.mods());
    }

    Mods mods() {
        return running().orElseGet(() -> lamella().mods());
    }

    /** For a call of a kept handle, which must not start a runtime that has been closed. */
    Mods modsFor(String mod) {
        return running()
                .orElseThrow(() -> new ServiceUnavailableException(mod, "The plugin " + mod + " has been unloaded."));
    }

    /** Waits out an update, and makes the next one wait until the result is closed. */
    Registration keepUpdatesOut() {
        return running().map(mods -> mods.enter(Mods.EVERY_MOD)).orElse(() -> {});
    }

    Optional<PluginEntry> entryOf(@Nullable ClassLoader loader) {
        return Optional.ofNullable(loader).map(entries::get);
    }

    void updateServices() {
        conditional.forEach(ExtensionServices::update);
    }

    /** Whether the runtime is to start a plugin that it loads. */
    boolean startsAtLoad(Manifest manifest) {
        PluginDescriptor descriptor = new Descriptor(manifest.extraInfo()).forPf4j();
        PluginState earlier = earlierStates.get(descriptor.getPluginId());
        if (earlier != null) {
            return earlier.isStarted();
        }
        return !(manager.listed(descriptor.getPluginId()) instanceof ModWrapper listed
                        && listed.driver != Driver.RUNTIME)
                && !manager.stateAtLoad(new PluginWrapper(manager, descriptor, null, null))
                        .isDisabled();
    }

    /** Gives mods to plugins that PF4J has resolved. One that the runtime refuses keeps the reason, and fails when it is started. */
    void load(List<ModWrapper> resolved) {
        List<ModWrapper> plugins =
                resolved.stream().filter(plugin -> plugin.entry().isEmpty()).toList();
        if (plugins.isEmpty()) {
            return;
        }
        plugins.stream()
                .filter(this::isInARoot)
                .forEach(plugin -> chosen.put(Pf4jFormat.modName(plugin.getPluginId()), plugin.getPluginPath()));
        boolean areInRoots = plugins.stream().allMatch(this::isInARoot);
        if (!areInRoots
                || !drive(plugins, Driver.NOBODY, () -> mods().load(namesOf(plugins)))
                        .isEmpty()) {
            for (ModWrapper plugin : plugins) {
                boolean inRoot = isInARoot(plugin);
                List<Problem> problems = drive(
                        plugins,
                        Driver.NOBODY,
                        () -> inRoot
                                ? mods().load(namesOf(List.of(plugin)))
                                : mods().install(List.of(plugin.getPluginPath())));
                if (!problems.isEmpty()) {
                    Optional<Problem> refusal = inRoot ? problemOfFile(plugin) : Optional.empty();
                    plugin.setFailedException(failureOf(refusal.map(List::of).orElse(problems)));
                } else if (!inRoot) {
                    copied.add(Pf4jFormat.modName(plugin.getPluginId()));
                }
            }
        }
    }

    /** The runtime lists a plugin in a root whose descriptor it refuses under the name of its file, and knows no mod of that id. */
    private Optional<Problem> problemOfFile(ModWrapper plugin) {
        String file = String.valueOf(plugin.getPluginPath().getFileName());
        return mods().statuses().stream()
                .filter(status -> status.manifest().isEmpty() && status.name().equals(file))
                .flatMap(status -> status.problem().stream())
                .findAny();
    }

    void relinkOptionalUsersOf(List<ModWrapper> arrived) {
        keepingStates(() ->
                arrived.forEach(plugin -> relinkOptionalUsersOf((ModWrapper) manager.getPlugin(plugin.getPluginId()))
                        .forEach(CompletableFuture::join)));
    }

    private boolean isPassedOver(String mod, Path file) {
        Path loaded = chosen.get(mod);
        return loaded != null && Files.exists(loaded) && isInARoot(file) && !PluginsFolder.isSamePlugin(loaded, file);
    }

    private boolean isInARoot(ModWrapper plugin) {
        return isInARoot(plugin.getPluginPath());
    }

    private boolean isInARoot(Path plugin) {
        Path folder = plugin.toAbsolutePath().normalize().getParent();
        return manager.getPluginsRoots().stream()
                .anyMatch(root -> root.toAbsolutePath().normalize().equals(folder));
    }

    /** A class loader's parents never change. So a plugin is reloaded when an optional dependency of it arrives, unless that makes a cycle. */
    List<CompletableFuture<Outcome>> relinkOptionalUsersOf(ModWrapper arrived) {
        Optional<PluginEntry> dependency = arrived.entry();
        return dependency.stream()
                .flatMap(needed -> entries.values().stream()
                        .filter(user -> user.mod.manifest().optionalDependencies().stream()
                                        .anyMatch(relation -> relation.name().equals(needed.mod.name()))
                                && !user.sees(needed)
                                && !needed.sees(user)))
                .map(user -> user.mod.name())
                .distinct()
                .toList()
                .stream()
                .map(mods()::reload)
                .toList();
    }

    void start(ModWrapper plugin) {
        PluginEntry entry = plugin.entry().orElse(null);
        if (entry == null) {
            throw plugin.getFailedException() instanceof PluginRuntimeException refusal
                    ? refusal
                    : new PluginRuntimeException("The plugin {} is not loaded.", plugin.getPluginId());
        }
        run(entry, () -> mods().enable(entry.mod.name()));
    }

    /** If {@code stop} throws anything but PF4J's own exception, PF4J leaves the plugin started. So its mod goes on too. */
    void stop(ModWrapper plugin) {
        PluginEntry entry = plugin.entry().orElseThrow();
        try {
            run(entry, () -> mods().disable(entry.mod.name(), true));
        } catch (RuntimeException | Error e) {
            if (!(e instanceof PluginRuntimeException)) {
                var unused = drive(List.of(plugin), Driver.NOBODY, () -> mods().enable(entry.mod.name()));
            }
            throw e;
        }
    }

    /** Throws what the plugin has thrown, or else the runtime's reason. */
    private static void run(PluginEntry entry, Supplier<CompletableFuture<Outcome>> operation) {
        List<Problem> problems = drive(List.of(entry.wrapper()), Driver.PF4J, operation);
        Throwable thrown = entry.takeFailure();
        if (thrown instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw new PluginRuntimeException(thrown);
        } else if (!problems.isEmpty()) {
            throw failureOf(problems);
        }
    }

    /** The plugins that use it optionally have links to its classes, so they are loaded again without it. */
    void unload(ModWrapper plugin) {
        if (plugin.entry().isEmpty()) {
            return;
        }
        Mods mods = mods();
        String name = Pf4jFormat.modName(plugin.getPluginId());
        List<String> others = new ArrayList<>(mods.all().stream().map(Mod::name).toList());
        keepingStates(() -> {
            require(drive(List.of(plugin), Driver.NOBODY, () -> mods.unload(name, true)));
            if (copied.remove(name)) {
                require(mods.remove(List.of(name)).join().problems());
            }
            others.removeIf(other -> other.equals(name) || mods.find(other).isPresent());
            others.forEach(other -> mods.load(other).join());
        });
    }

    boolean remove(String id) {
        return mods().remove(List.of(Pf4jFormat.modName(id))).join().problems().isEmpty();
    }

    /** A plugin that some operations load again gets the state that it had. */
    private void keepingStates(Runnable operations) {
        List<PluginWrapper> before = manager.getPlugins();
        Map<String, PluginState> states = new HashMap<>();
        before.forEach(plugin -> states.put(plugin.getPluginId(), plugin.getPluginState()));
        earlierStates = states;
        try {
            operations.run();
        } finally {
            earlierStates = Map.of();
        }
    }

    /** The state of a plugin that is being loaded again, unless it was started, which the runtime does again itself. */
    Optional<PluginState> earlierStateOf(String id) {
        return Optional.ofNullable(earlierStates.get(id)).filter(state -> !state.isStarted());
    }

    private static List<String> namesOf(List<ModWrapper> plugins) {
        return plugins.stream()
                .map(plugin -> Pf4jFormat.modName(plugin.getPluginId()))
                .toList();
    }

    private static List<Problem> drive(
            List<ModWrapper> plugins, Driver driver, Supplier<CompletableFuture<Outcome>> operation) {
        if (Thread.currentThread() instanceof Mods.NeverWaits) {
            throw new IllegalStateException(
                    "A plugin cannot be loaded, started, stopped or unloaded while the runtime is waiting for this"
                            + " thread, as it does in a plugin's start and stop. Do that on another thread.");
        }
        plugins.forEach(plugin -> plugin.driver = driver);
        try {
            return operation.get().join().problems();
        } finally {
            plugins.forEach(plugin -> plugin.driver = Driver.RUNTIME);
        }
    }

    private static void require(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw failureOf(problems);
        }
    }

    private static PluginRuntimeException failureOf(List<Problem> problems) {
        return new PluginRuntimeException(
                "{}", problems.stream().map(Problem::message).collect(Collectors.joining(" ")));
    }
}
