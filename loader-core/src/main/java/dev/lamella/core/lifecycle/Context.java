package dev.lamella.core.lifecycle;

import dev.lamella.api.Commands;
import dev.lamella.api.Config;
import dev.lamella.api.Events;
import dev.lamella.api.Extender;
import dev.lamella.api.Lang;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.ModState;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.Scheduler;
import dev.lamella.api.Services;
import dev.lamella.api.Types;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.lang.Translations;
import dev.lamella.core.facility.schedule.ModScheduler;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.types.ScannedTypes;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.ErrorText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The face of one load of a mod. Others may keep it for ever, so it lets go of the mod at the unload. */
final class Context implements ModContext {
    private final Kernel kernel;
    private final Scope scope;
    private final Manifest manifest;
    private final Path modDir;
    private final Outlets outlets;
    private volatile @Nullable LoadedMod mod;

    // Made on first use: most mods never ask for most of these.
    private @Nullable Scheduler scheduler;
    private @Nullable ModSettings settings;
    private @Nullable Lang lang;
    private @Nullable Types types;
    private final Object lock = new Object();

    Context(LoadedMod mod, Kernel kernel) {
        this.kernel = kernel;
        this.mod = mod;
        this.scope = mod.scope;
        this.outlets = new Outlets(kernel.facilities(), scope);
        this.manifest = mod.linked.manifest();
        this.modDir = mod.linked.candidate().modDir();
    }

    void letGo() {
        synchronized (lock) {
            mod = null;
            settings = null;
            types = null;
        }
    }

    private LoadedMod loaded() {
        LoadedMod loaded = mod;
        if (loaded == null) {
            throw new IllegalStateException(name() + " has been unloaded.");
        }
        return loaded;
    }

    @Override
    public String name() {
        return manifest.name();
    }

    @Override
    public Manifest manifest() {
        return manifest;
    }

    @Override
    public ModState state() {
        LoadedMod loaded = mod;
        return loaded == null ? ModState.UNLOADED : loaded.state;
    }

    @Override
    public ModuleLayer layer() {
        return loaded().linked.layer().layer();
    }

    @Override
    public ClassLoader classLoader() {
        return loaded().linked.layer().loader();
    }

    @Override
    public Logger logger() {
        return scope.logger();
    }

    @Override
    public Types types() {
        synchronized (lock) {
            types = types != null ? types : new ScannedTypes(loaded().linked.layer());
            return types;
        }
    }

    @Override
    public Path modDir() {
        return modDir;
    }

    @Override
    public Path configDir() {
        return made(modDir.resolve("config"));
    }

    @Override
    public Path dataDir() {
        return made(modDir.resolve("data"));
    }

    @Override
    public Path langDir() {
        return modDir.resolve("lang");
    }

    @Override
    public Path resourcePacksDir() {
        return modDir.resolve("resource_packs");
    }

    @Override
    public Path behaviorPacksDir() {
        return modDir.resolve("behavior_packs");
    }

    @Override
    public Optional<Path> worldConfigDir() {
        return kernel.facilities().worlds.configDir(name()).map(Context::made);
    }

    @Override
    public Optional<Path> worldDataDir() {
        return kernel.facilities().worlds.dataDir(name()).map(Context::made);
    }

    private static Path made(Path folder) {
        try {
            FileTrees.folder(folder);
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot make the folder " + folder + ": " + ErrorText.reason(e), e);
        }
    }

    @Override
    public Path codeDir() {
        Path codeDir = loaded().linked.snapshot().codeDir();
        if (codeDir == null) {
            throw new IllegalStateException(
                    name() + " is a native mod, which has no codeDir(). Read resources through its class loader.");
        }
        return codeDir;
    }

    @Override
    public <T extends AutoCloseable> T own(T resource) {
        return scope.own(resource);
    }

    @Override
    public Mods mods() {
        return kernel.modsFor(scope);
    }

    @Override
    public Commands commands() {
        return kernel.facilities().commands.forScope(scope);
    }

    @Override
    public Services services() {
        return outlets.services();
    }

    @Override
    public Events events() {
        return outlets.events();
    }

    @Override
    public Scheduler scheduler() {
        synchronized (lock) {
            scheduler = scheduler != null
                    ? scheduler
                    : new ModScheduler(scope, kernel.site().threads());
            return scheduler;
        }
    }

    @Override
    public ModRuntime runtime() {
        return kernel.runtimeFor(scope);
    }

    @Override
    public <T extends Record> Config<T> config(T defaults) {
        return settings().read(defaults);
    }

    ModSettings settings() {
        synchronized (lock) {
            settings = settings != null ? settings : new ModSettings(loaded().scope, modDir, folderLabel());
            return settings;
        }
    }

    @Override
    public Lang lang() {
        synchronized (lock) {
            lang = lang != null
                    ? lang
                    : new Translations(
                            loaded().linked.snapshot(),
                            folderLabel(),
                            kernel.site().locales());
            return lang;
        }
    }

    private String folderLabel() {
        return kernel.site().home().label(modDir);
    }

    @Override
    public Registration extend(Extender extender) {
        return scope.add(new CollectionRegistration<>(scope, "framework's extender", loaded().extenders, extender));
    }

    @Override
    public String toString() {
        return name();
    }
}
