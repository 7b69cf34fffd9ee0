package dev.lamella.core;

import dev.lamella.api.ModManager;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.ModType;
import dev.lamella.api.Mods;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.api.World;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.loading.linkage.LinkCheck;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.operator.console.OfflineConsole;
import dev.lamella.core.operator.install.Journal;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.home.Worlds;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Configures a runtime, then starts or checks it. Each choice beats {@code lamella.json}. Not safe from several threads. */
public final class LamellaBuilder {
    private final Path dir;
    private final Map<String, Version> builtIns = new HashMap<>();
    private final Map<String, String> options = new HashMap<>();
    private final List<Module> modules = new ArrayList<>();
    private final List<SharedModules.Packages> packages = new ArrayList<>();
    private final List<ModManager> managers = new ArrayList<>();
    private final List<Consumer<Lamella>> preparations = new ArrayList<>();
    private @Nullable Platform platform;
    private @Nullable World world;
    private @Nullable String locale;
    private @Nullable String host;
    private boolean watch;
    private boolean closeOnExit;

    LamellaBuilder(Path dir) {
        this.dir = Objects.requireNonNull(dir, "home");
        Runtime.Version java = Runtime.version();
        builtIns.put("java", new Version(java.feature(), java.interim(), java.update(), List.of(), ""));
        builtIns.put(Lamella.NAME, Lamella.version());
    }

    /** Loads the mods of this platform. The default is {@link Platform#SERVER}. */
    public LamellaBuilder platform(Platform platform) {
        this.platform = Objects.requireNonNull(platform, "platform");
        return this;
    }

    /** Starts in this world. The default is none. */
    public LamellaBuilder world(World world) {
        this.world = Objects.requireNonNull(world, "world");
        return this;
    }

    /** Translates into this locale, such as {@code fr_CA}. The default is the JVM's. */
    public LamellaBuilder locale(String locale) {
        this.locale = Objects.requireNonNull(locale, "locale");
        return this;
    }

    /** Adds to {@link ModRuntime#options()}. */
    public LamellaBuilder option(String key, String value) {
        options.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        return this;
    }

    /**
     * Gives the host a name and a version, which a manifest's relations may then name.
     *
     * @throws IllegalArgumentException if the name is taken or could be no mod's, or the version is malformed
     */
    public LamellaBuilder host(String name, String version) {
        String fault = FolderNames.fault(name);
        if (fault != null || builtIns.putIfAbsent(name, Version.parse(version)) != null) {
            throw new IllegalArgumentException(
                    Text.quote(name) + " cannot be the host's name: " + (fault == null ? "it is taken" : fault) + ".");
        }
        host = name;
        return this;
    }

    /**
     * Lets every mod read the exported packages of a module, and of those that it requires transitively.
     *
     * @throws IllegalArgumentException for an unnamed module, where {@link #sharePackages} is the way
     */
    public LamellaBuilder share(Module module) {
        if (!module.isNamed() || module.getLayer() == null) {
            throw new IllegalArgumentException(
                    "The host runs on the class path, where it has no module to share. Use sharePackages.");
        }
        modules.add(module);
        return this;
    }

    /**
     * Lets every mod read some packages of a class path, which mods require under a module's name. Subpackages are not
     * included.
     *
     * @throws IllegalArgumentException if a name is not legal in Java, or the module's is already shared
     */
    public LamellaBuilder sharePackages(String moduleName, ClassLoader loader, String... packageNames) {
        Set<String> names = Set.copyOf(List.of(packageNames));
        if (!JarModule.isLegalName(moduleName) || !names.stream().allMatch(JarModule::isLegalName)) {
            throw new IllegalArgumentException(
                    "These are not the names of a module and its packages: " + moduleName + ", " + names);
        }
        if (packages.stream().anyMatch(shared -> shared.name().equals(moduleName))) {
            throw new IllegalArgumentException(
                    "The module " + moduleName + " is already shared. Give all its packages in one call.");
        }
        packages.add(new SharedModules.Packages(moduleName, Objects.requireNonNull(loader, "loader"), names));
        return this;
    }

    /**
     * Adds the manager of a custom mod type.
     *
     * @throws IllegalArgumentException if its class is not marked with {@link ModType}
     */
    public LamellaBuilder manager(ModManager manager) {
        ModManagerRegistry.typeOf(manager.getClass());
        managers.add(manager);
        return this;
    }

    /** Loads, reloads and unloads mods as their files change. */
    public LamellaBuilder watch() {
        watch = true;
        return this;
    }

    /** Shuts the mods down in order when the JVM exits, by a signal or {@link System#exit}, even during the start. */
    public LamellaBuilder closeOnExit() {
        closeOnExit = true;
        return this;
    }

    /**
     * Runs on the starting thread once the home is locked and before any mod is read: the place to provide the host's
     * services and to listen to the start. An operation that it asks for runs after the start, so it cannot wait for one.
     * If it throws, so does {@link #start}.
     */
    public LamellaBuilder beforeStart(Consumer<Lamella> preparation) {
        preparations.add(Objects.requireNonNull(preparation, "preparation"));
        return this;
    }

    /**
     * Locks the home and starts its mods, and returns when they run. A mod that cannot start stops no other:
     * {@link Mods#statuses()} says why.
     *
     * @throws HomeException if the home is missing or in use, or its settings are wrong
     */
    public Lamella start() {
        var threads = new RuntimeThreads();
        var shared = new SharedModules(modules, packages);
        threads.factory("class-preloader").newThread(new ClassPreloader(shared)).start();
        try {
            Home home = Home.open(dir);
            var worlds = new Worlds(home.dir());
            String named = home.settings().world();
            worlds.enter(world != null || named == null ? world : new World.Local(named));
            var disabledMods = new DisabledMods(home);
            var wiring = new Wiring(home, disabledMods, choices(), shared, threads, lock(home), true);
            return start(wiring.new Running(worlds, host == null ? "the host" : host));
        } catch (BadInput e) {
            throw new HomeException(e);
        }
    }

    private Lamella start(Wiring.Running runtime) {
        try {
            if (closeOnExit) {
                runtime.ownScope.own(new ExitHook(runtime.lamella));
            }
            runtime.start(preparations);
            return runtime.lamella;
        } catch (RuntimeException | Error e) {
            runtime.lamella.close();
            throw e;
        }
    }

    /**
     * Plans and links the mods without running any, and writes nothing. It works while the home is running.
     *
     * @throws HomeException if the home is missing, or its settings are wrong
     */
    public CheckReport check() {
        try {
            Home home = Home.open(dir);
            Wiring wiring = stopped(home, null);
            StartPreview preview = wiring.preview();
            List<String> warnings = new ArrayList<>(home.settings().warnings());
            warnings.addAll(preview.warnings());
            if (Journal.isPending(home)) {
                warnings.add("An install is under way, or was cut short and will be undone at the next start.");
            }
            List<Problem> problems = new ArrayList<>(preview.problems());
            problems.addAll(new LinkCheck().problemsOf(preview.order()));
            preview.order().forEach(mod -> problems.addAll(wiring.textFiles().problemsOf(mod)));
            return new CheckReport(preview.order().stream().map(LinkedMod::name).toList(), problems, warnings);
        } catch (BadInput e) {
            throw new HomeException(e);
        }
    }

    /**
     * Runs the console command {@code graph}, {@code install}, {@code rollback} or {@code remove} without starting any mod.
     *
     * @throws HomeException if the home is missing or its settings are wrong, or if it is in use and would be changed
     */
    public Reply offline(List<String> words) {
        try {
            Home home = Home.open(dir);
            try (TempCopies held = OfflineConsole.writes(words) ? lock(home) : null) {

                Wiring wiring = stopped(home, held);
                return OfflineConsole.run(words, wiring::preview, wiring.installer(RunningMods.NONE, new LinkCheck()));
            }
        } catch (BadInput e) {
            throw new HomeException(e);
        }
    }

    private static TempCopies lock(Home home) throws BadInput {
        TempCopies tempCopies = TempCopies.open(home);
        try {
            if (tempCopies.holdsLock()) {
                Journal.recover(home);
            } else if (Journal.isPending(home)) {
                throw new BadInput("An install in " + home.dir() + " was cut short, and cannot be undone while the "
                        + "home cannot be written to. Start it once as a user who can write there.");
            }
            return tempCopies;
        } catch (BadInput e) {
            tempCopies.close();
            throw e;
        }
    }

    private Wiring stopped(Home home, @Nullable TempCopies copies) throws BadInput {
        return new Wiring(
                home,
                new DisabledMods(home),
                choices(),
                new SharedModules(modules, packages),
                new RuntimeThreads(),
                copies,
                false);
    }

    private Wiring.Choices choices() {
        return new Wiring.Choices(
                platform, locale, Map.copyOf(builtIns), Map.copyOf(options), List.copyOf(managers), watch, closeOnExit);
    }
}
