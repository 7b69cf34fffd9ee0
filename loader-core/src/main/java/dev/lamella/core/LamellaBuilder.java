package dev.lamella.core;

import dev.lamella.api.Extender;
import dev.lamella.api.ModFormat;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRepositories;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.ModType;
import dev.lamella.api.Mods;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.api.World;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.loading.discovery.LaunchPath;
import dev.lamella.core.loading.layer.HostPackages;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.loading.linkcheck.LinkCheck;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.operator.console.OfflineConsole;
import dev.lamella.core.operator.install.Journal;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.watch.DevLoop;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.home.Worlds;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Configures a runtime, then starts or checks it. Each choice overrides {@code lamella.json}. A builder is not
 * thread-safe.
 */
public final class LamellaBuilder {
    private final Path dir;
    private final Map<String, Version> builtIns = new HashMap<>();
    private final Map<String, String> options = new HashMap<>();
    private final List<Module> modules = new ArrayList<>();
    private final List<HostPackages> packages = new ArrayList<>();
    private final List<ModManager> managers = new ArrayList<>();
    private final List<ModFormat> formats = new ArrayList<>();
    private final List<Extender> extenders = new ArrayList<>();
    private final List<Consumer<Lamella>> preparations = new ArrayList<>();
    private final List<Path> projects = new ArrayList<>();
    private List<String> modsPath = List.of();
    private @Nullable Platform platform;
    private @Nullable World world;
    private @Nullable String locale;
    private @Nullable String host;
    private @Nullable ModRepositories repositories;
    private @Nullable Path lockFile;
    private boolean prune;
    private boolean watch;
    private boolean redirects = true;
    private boolean closeOnExit;

    LamellaBuilder(Path dir) {
        this.dir = Objects.requireNonNull(dir, "home");
        Runtime.Version java = Runtime.version();
        builtIns.put("java", new Version(java.feature(), java.interim(), java.update(), List.of(), ""));
        builtIns.put(Lamella.NAME, Lamella.version());
    }

    /** Loads mods from these folders, which are relative to the home. A new mod is installed into the first. */
    public LamellaBuilder modsPath(Path... folders) {
        modsPath = Stream.of(folders).map(Path::toString).toList();
        return this;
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
     * @throws IllegalArgumentException if the name is taken or is not a valid mod name, or the version is malformed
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
     * @throws IllegalArgumentException for an unnamed module; use {@link #sharePackages} for such a module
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
     * Lets every mod read some packages of a class path, which mods require under a module's name. {@code org.acme.**}
     * stands for that package and all below it.
     *
     * @throws IllegalArgumentException if a name is not legal in Java or matches nothing, or the module name is already
     *     shared
     */
    public LamellaBuilder sharePackages(String moduleName, ClassLoader loader, String... packageNames) {
        return share(moduleName, loader, packageNames, false);
    }

    /**
     * Works like {@link #sharePackages}, but shares the whole of each jar or class folder that has such a package, with
     * its resources and services files. The jar or folder may be inside an executable jar. A mod may also require each
     * jar by its own module name.
     */
    public LamellaBuilder shareJars(String moduleName, ClassLoader loader, String... packageNames) {
        return share(moduleName, loader, packageNames, true);
    }

    private LamellaBuilder share(String moduleName, ClassLoader loader, String[] names, boolean wholeJars) {
        if (packages.stream().anyMatch(shared -> shared.name().equals(moduleName))) {
            throw new IllegalArgumentException(
                    "The module " + moduleName + " is already shared. Give all its packages in one call.");
        }
        packages.add(
                HostPackages.find(moduleName, Objects.requireNonNull(loader, "loader"), List.of(names), wholeJars));
        return this;
    }

    /** Adds a way in which mods may be packed, ahead of those that {@link java.util.ServiceLoader} finds. */
    public LamellaBuilder format(ModFormat format) {
        formats.add(Objects.requireNonNull(format, "format"));
        return this;
    }

    /**
     * Has the extender take part in the enable of every mod, after the mod's own frameworks. What it throws fails that enable, so
     * a bad update rolls back. The mod's packages are open to the extender's module, and to all that is shared.
     */
    public LamellaBuilder extend(Extender extender) {
        extenders.add(Objects.requireNonNull(extender, "extender"));
        return this;
    }

    /**
     * Offers the providers of this type as the host's services. The providers are those that the host's own
     * {@code META-INF/services} files or modules declare.
     */
    public <T> LamellaBuilder offerServices(Class<T> type) {
        return beforeStart(lamella -> LaunchPath.services(type, LaunchPath.loader())
                .forEach(service -> lamella.services().provide(type, service)));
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

    /**
     * Defines the mods' classes exactly as they were compiled, for a tool that checks their bytes. Lamella then does not see the
     * threads, pools, hooks and thread-locals that a mod makes, so each mod must clean those up itself.
     */
    public LamellaBuilder withoutRedirects() {
        redirects = false;
        return this;
    }

    /** Fetches mods with these, instead of those that {@link java.util.ServiceLoader} finds. */
    public LamellaBuilder repositories(ModRepositories repositories) {
        this.repositories = Objects.requireNonNull(repositories, "repositories");
        return this;
    }

    /**
     * Applies a lock file after the start, and again whenever it changes.
     *
     * @param prune whether to remove the mods that it does not list
     */
    public LamellaBuilder follow(Path lockFile, boolean prune) {
        this.lockFile = lockFile.toAbsolutePath();
        this.prune = prune;
        return this;
    }

    /** Loads, reloads and unloads mods as their files change. */
    public LamellaBuilder watch() {
        watch = true;
        return this;
    }

    /**
     * Runs the mod of a {@linkplain ModProject project} from what its build or an IDE has compiled, and replaces it after each whole
     * build. This also turns on {@link #watch}. A home that is the project's {@code run} folder is made if need be, and gets
     * the mods that the project needs.
     */
    public LamellaBuilder develop(Path project) {
        projects.add(Objects.requireNonNull(project, "project"));
        return watch();
    }

    /** Shuts the mods down in order when the JVM exits, by a signal or {@link System#exit}, even during the start. */
    public LamellaBuilder closeOnExit() {
        closeOnExit = true;
        return this;
    }

    /**
     * Adds code that runs on the starting thread, once the home is locked and before any mod is read. Use it to provide
     * the host's services and to listen to the start-up. An operation that the code requests runs after the start-up,
     * so the code cannot wait for an operation. If the code throws, so does {@link #start}.
     */
    public LamellaBuilder beforeStart(Consumer<Lamella> preparation) {
        preparations.add(Objects.requireNonNull(preparation, "preparation"));
        return this;
    }

    /**
     * Locks the home and starts its mods, and returns when they run. A mod that cannot start does not stop the other
     * mods, and {@link Mods#statuses()} says why.
     *
     * @throws HomeException if the home is missing or in use, or its settings are wrong
     */
    public Lamella start() {
        return open().start();
    }

    /**
     * Locks the home, and returns a runtime whose mods wait for {@link Lamella#start}. This is meant for a container
     * that creates its objects before it starts them. An operation that is asked for meanwhile runs after the start.
     *
     * @throws HomeException if the home is missing or in use, or its settings are wrong
     */
    public Lamella open() {
        var threads = new RuntimeThreads();
        var shared = new SharedModules(modules, packages);
        threads.factory("class-preloader").newThread(new ClassPreloader(shared)).start();
        try {
            List<Project> developed = developed();
            Home home = Home.open(dir, modsPath);
            var worlds = new Worlds(home.dir());
            String named = home.settings().world();
            worlds.enter(world != null || named == null ? world : new World.Local(named));
            var disabledMods = new DisabledMods(home);
            TempCopies copies = TempCopies.open(home);
            var wiring = new Wiring(home, disabledMods, choices(), shared, threads, copies, true);
            try {
                wiring.lockForReading().close();
            } catch (HomeException e) {
                copies.close();
                throw e;
            }
            Wiring.Running runtime = wiring.new Running(worlds, host, List.copyOf(preparations), developed);
            return closeOnExit ? withExitHook(runtime) : runtime.lamella;
        } catch (BadInput e) {
            throw new HomeException(e);
        }
    }

    private List<Project> developed() throws BadInput {
        List<Project> found = new ArrayList<>();
        for (Path path : projects) {
            Project project = Project.at(path);
            found.add(project);
            if (project.dir()
                    .resolve(DevLoop.OWN_HOME)
                    .equals(dir.toAbsolutePath().normalize())) {
                try {
                    FileTrees.createFolder(dir);
                } catch (IOException e) {
                    throw new BadInput("The home " + dir + " cannot be made: " + ErrorText.reason(e) + ".");
                }
            }
        }
        return found;
    }

    private static Lamella withExitHook(Wiring.Running runtime) {
        try {
            runtime.ownScope.own(new ExitHook(runtime.lamella));
            return runtime.lamella;
        } catch (IllegalStateException exiting) {
            runtime.lamella.close();
            throw exiting;
        }
    }

    /**
     * Plans and links the mods without running any, and writes nothing. It works while the home is running.
     *
     * @throws HomeException if the home is missing, or its settings are wrong
     */
    public CheckReport check() {
        try {
            Home home = Home.open(dir, modsPath);
            Wiring wiring = stopped(home, null);
            StartPreview preview = wiring.preview();
            List<String> warnings = new ArrayList<>(home.settings().warnings());
            warnings.addAll(preview.warnings());
            preview.uncompiledScripts().ifPresent(warnings::add);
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
     * Runs a console command without starting any mod: {@code list}, {@code graph}, {@code install}, {@code rollback}, {@code remove},
     * {@code apply}, {@code lock}, {@code verify} or {@code outdated}.
     *
     * @throws HomeException if the home is missing or its settings are wrong, or if it is in use and would be changed
     */
    public Reply offline(List<String> words) {
        try {
            Home home = Home.open(dir, modsPath);
            try (TempCopies held = OfflineConsole.writes(words) ? TempCopies.open(home) : null) {
                Wiring wiring = stopped(home, held);
                return OfflineConsole.run(
                        words,
                        home,
                        wiring::preview,
                        builtIns.keySet(),
                        wiring.installer(RunningMods.NONE, new LinkCheck()),
                        wiring.deployer());
            }
        } catch (BadInput e) {
            throw new HomeException(e);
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
                platform,
                locale,
                Map.copyOf(builtIns),
                Map.copyOf(options),
                List.copyOf(managers),
                List.copyOf(formats),
                List.copyOf(extenders),
                repositories,
                LaunchPath.loader(),
                lockFile,
                prune,
                watch,
                redirects,
                closeOnExit);
    }
}
