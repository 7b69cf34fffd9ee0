package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Commands;
import dev.lamella.api.Config;
import dev.lamella.api.DataRecord;
import dev.lamella.api.DataType;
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
import dev.lamella.core.facility.lang.Translations;
import dev.lamella.core.facility.schedule.ModScheduler;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.facility.types.ScannedTypes;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.OpenResources;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.home.Worlds;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Makes the {@link ModContext} of each load of a mod. */
public final class ContextAdapter implements Function<LoadedMod, LoadedMod.Context> {
    private final Home home;
    private final Worlds worlds;
    private final LocaleChain locales;
    private final RuntimeThreads threads;
    private final OpenResources resources;
    private final Function<Scope, ScopeApi> apis;

    public ContextAdapter(
            Home home,
            Worlds worlds,
            LocaleChain locales,
            RuntimeThreads threads,
            OpenResources resources,
            Function<Scope, ScopeApi> apis) {
        this.resources = resources;
        this.home = home;
        this.worlds = worlds;
        this.locales = locales;
        this.threads = threads;
        this.apis = apis;
    }

    @Override
    public LoadedMod.Context apply(LoadedMod mod) {
        return new Context(mod);
    }

    private final class Context implements LoadedMod.Context {
        private final Scope scope;
        private final Manifest manifest;
        private final Path modDir;
        private final Path location;
        private final ScopeApi api;
        private final Object lock = new Object();
        private volatile @Nullable LoadedMod mod;

        // Made on first use: these take work, and most mods never ask for them.
        private @Nullable Scheduler scheduler;
        private @Nullable Translations lang;
        private @Nullable Types types;

        Context(LoadedMod mod) {
            this.mod = mod;
            this.scope = mod.scope();
            this.api = apis.apply(scope);
            this.manifest = mod.linked().manifest();
            this.location = mod.linked().candidate().location();
            this.modDir = mod.linked().candidate().modDir();
        }

        @Override
        public void release() {
            synchronized (lock) {
                mod = null;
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
            return loaded == null ? ModState.UNLOADED : loaded.status().state();
        }

        @Override
        public ModuleLayer layer() {
            return loaded().linked().layer().layer();
        }

        @Override
        public ClassLoader classLoader() {
            return loaded().linked().layer().loader();
        }

        @Override
        public Logger logger() {
            return scope.logger();
        }

        @Override
        public Types types() {
            synchronized (lock) {
                types = types != null
                        ? types
                        : new ScannedTypes(loaded().linked().layer());
                return types;
            }
        }

        @Override
        public Path location() {
            return location;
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
            return worlds.configDir(name()).map(Context::made);
        }

        @Override
        public Optional<Path> worldDataDir() {
            return worlds.dataDir(name()).map(Context::made);
        }

        private static Path made(Path folder) {
            try {
                FileTrees.createFolder(folder);
                return folder;
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot make the folder " + folder + ": " + ErrorText.reason(e), e);
            }
        }

        @Override
        public Path codeDir() {
            Path codeDir = loaded().linked().snapshot().codeDir();
            if (codeDir == null) {
                throw new IllegalStateException(
                        name()
                                + " is a native mod, or of another format, and has no codeDir(). Read resources through its class loader.");
            }
            return codeDir;
        }

        @Override
        public <T extends AutoCloseable> T own(T resource) {
            return scope.own(resource);
        }

        @Override
        public void countError() {
            scope.errors().add();
        }

        @Override
        public void countCall(long nanos, @Nullable String error) {
            scope.errors().ofRequest(nanos, error);
        }

        @Override
        public <T> T keep(String key, T initial) {
            return loaded().inheritedState().keep(key, initial);
        }

        @Override
        public <T> Optional<T> kept(String key, Class<T> shape) {
            return loaded().inheritedState().kept(key, shape);
        }

        @Override
        public void takeOver() {
            LoadedMod loaded = mod;
            if (loaded != null) {
                loaded.takeOver(name() + ", or a framework on its behalf, has called takeOver");
            }
        }

        @Override
        @SuppressWarnings("unchecked") // As with any cast, the caller fails if a key has changed its type.
        public <T> T keepOpen(String key, Callable<T> open) {
            return (T) resources.keepOpen(loaded(), key, Objects.requireNonNull(open, "open"));
        }

        @Override
        public Mods mods() {
            return api.mods();
        }

        @Override
        public Commands commands() {
            return api.commands();
        }

        @Override
        public Services services() {
            return api.services();
        }

        @Override
        public Events events() {
            return api.events();
        }

        @Override
        public Scheduler scheduler() {
            synchronized (lock) {
                scheduler = scheduler != null
                        ? scheduler
                        : new ModScheduler(scope, threads, () -> loaded().inheritedState());
                return scheduler;
            }
        }

        @Override
        public ModRuntime runtime() {
            return api.runtime();
        }

        @Override
        public <T extends Record> Config<T> config(T defaults) {
            return loaded().settings().read(Records.describe(defaults.getClass()), defaults);
        }

        @Override
        public Config<DataRecord> config(DataType<DataRecord> type, DataRecord defaults) {
            return loaded().settings().read(type, defaults);
        }

        @Override
        public Lang lang(Locale locale) {
            return lang().in(locale, logger());
        }

        @Override
        public Translations lang() {
            synchronized (lock) {
                lang = lang != null
                        ? lang
                        : new Translations(loaded().linked().snapshot(), home.label(modDir), locales);
                return lang;
            }
        }

        @Override
        public Registration extend(Extender extender) {
            return loaded().addExtender(extender);
        }

        @Override
        public String toString() {
            return name();
        }
    }
}
