package dev.lamella.core;

import dev.lamella.api.Deployment;
import dev.lamella.api.Extender;
import dev.lamella.api.ModFormat;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRepositories;
import dev.lamella.api.Outcome;
import dev.lamella.api.Platform;
import dev.lamella.api.Version;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.command.ScopeCommands;
import dev.lamella.core.facility.event.EventBus;
import dev.lamella.core.facility.jvm.Redirector;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.service.ServiceRegistry;
import dev.lamella.core.lifecycle.adapter.ContextAdapter;
import dev.lamella.core.lifecycle.adapter.ModsAdapter;
import dev.lamella.core.lifecycle.adapter.RuntimeAdapter;
import dev.lamella.core.lifecycle.adapter.ScopeApi;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.operation.LiveUpdates;
import dev.lamella.core.lifecycle.operation.LoadOperations;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.ModReplacer;
import dev.lamella.core.lifecycle.operation.OperationQueue;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.ProbationOperations;
import dev.lamella.core.lifecycle.operation.Probations;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.lifecycle.operation.Shutdown;
import dev.lamella.core.lifecycle.operation.Startup;
import dev.lamella.core.lifecycle.operation.StateOperations;
import dev.lamella.core.lifecycle.state.CallDrains;
import dev.lamella.core.lifecycle.state.HealthChecks;
import dev.lamella.core.lifecycle.state.ModInitializer;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.lifecycle.state.OpenResources;
import dev.lamella.core.lifecycle.state.ScopeTransitions;
import dev.lamella.core.lifecycle.state.TextFileCheck;
import dev.lamella.core.lifecycle.state.Transactions;
import dev.lamella.core.lifecycle.state.Updater;
import dev.lamella.core.lifecycle.unload.JvmCleanup;
import dev.lamella.core.lifecycle.unload.LeakDetector;
import dev.lamella.core.lifecycle.usage.UsageMonitor;
import dev.lamella.core.loading.content.CheckedJars;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.LaunchPath;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.loading.linkcheck.LinkCheck;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.operator.console.BuiltInActions;
import dev.lamella.core.operator.console.Console;
import dev.lamella.core.operator.console.DeployCommands;
import dev.lamella.core.operator.console.DeploymentAdapter;
import dev.lamella.core.operator.deploy.Deployer;
import dev.lamella.core.operator.deploy.LockFollower;
import dev.lamella.core.operator.install.Installer;
import dev.lamella.core.operator.install.Journal;
import dev.lamella.core.operator.install.PackageReader;
import dev.lamella.core.operator.install.StartCheck;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.watch.DevLoop;
import dev.lamella.core.operator.watch.Watcher;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.home.Worlds;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the parts of a runtime and gives each what it uses. No other class sees them all. */
final class Wiring {
    /** What the host has chosen; {@code null} where it leaves that to {@code lamella.json}. */
    record Choices(
            @Nullable Platform platform,
            @Nullable String locale,
            Map<String, Version> builtIns,
            Map<String, String> options,
            List<ModManager> managers,
            List<ModFormat> formats,
            List<Extender> extenders,
            @Nullable ModRepositories repositories,
            ClassLoader launchLoader,
            @Nullable Path lockFile,
            boolean prune,
            boolean watch,
            boolean redirects,
            boolean closeOnExit) {}

    private final Home home;
    private final Choices choices;
    private final SharedModules shared;
    private final RuntimeThreads threads;
    private final @Nullable TempCopies copies;

    // The parts that read a home, which a stopped one has too.
    private final Platform platform;
    private final LocaleChain locales;
    private final DisabledMods disabledMods;
    private final CheckedJars checked;
    private final FileStamps stamps;

    private final ModFormats formats;
    private final ModManagerRegistry managers;
    private final ModScanner scanner;
    private final Linker linker;

    /** Without {@code copies} the home is only read. With {@code running} the jars that are found sound are remembered. */
    Wiring(
            Home home,
            DisabledMods disabledMods,
            Choices choices,
            SharedModules shared,
            RuntimeThreads threads,
            @Nullable TempCopies copies,
            boolean running) {
        this.home = home;
        this.disabledMods = disabledMods;
        this.choices = choices;
        this.shared = shared;
        this.threads = threads;
        this.copies = copies;
        platform =
                Objects.requireNonNullElse(choices.platform(), home.settings().platform());
        locales = new LocaleChain(
                choices.locale() != null ? choices.locale() : home.settings().locale());
        checked = new CheckedJars(running && isLocked() ? home.runtimeDir() : null);
        stamps = new FileStamps(choices.watch());
        var contents = new ContentReader(copies, checked);
        managers = new ModManagerRegistry(shared, copies, choices.managers());
        formats = new ModFormats(choices.formats());
        scanner = new ModScanner(
                home,
                contents,
                formats,
                new SnapshotFactory(contents, copies),
                stamps,
                new ModsLock(home, new Recovery()));
        linker = new Linker(home, platform, choices.builtIns(), disabledMods, shared, managers);
    }

    /** A method reference would load the journal's class, which a usual start does not need. */
    private static final class Recovery implements ModsLock.Recovery {
        @Override
        public Map<Path, String> run(Home home, boolean writable) throws BadInput {
            return Journal.recover(home, writable);
        }
    }

    /** Waits for another home's change of the mods, and undoes a change that was cut short. */
    ModsLock.Held lockForReading() {
        try {
            return scanner.lockForReading();
        } catch (BadInput e) {
            throw new HomeException(e);
        }
    }

    private boolean isLocked() {
        return copies != null && copies.holdsLock();
    }

    StartPreview preview() {
        return StartPreview.of(scanner, linker);
    }

    TextFileCheck textFiles() {
        return new TextFileCheck(home, locales);
    }

    Installer installer(RunningMods running, LinkCheck links) {
        return new Installer(
                home,
                isLocked(),
                formats,
                scanner,
                new StartCheck(scanner, linker, links),
                stamps,
                disabledMods,
                running);
    }

    Deployer deployer() {
        return new Deployer(
                home,
                choices.builtIns().keySet(),
                () -> Optional.ofNullable(choices.repositories())
                        .or(() -> LaunchPath.services(ModRepositories.class, choices.launchLoader()).stream()
                                .findFirst()),
                copies,
                new PackageReader(scanner.discovery(), formats));
    }

    /** The parts that run mods. */
    final class Running {
        final Lamella lamella;
        final Scope ownScope;

        private final Duration timeout = home.settings().callbackTimeout();
        private final CallTracker tracker = new CallTracker();
        private final CommandTable commands = new CommandTable(tracker, threads, timeout);
        private final ServiceRegistry services = new ServiceRegistry(tracker);
        private final EventBus events = new EventBus(tracker);
        private final ModRegistry registry = new ModRegistry();
        private final ModQueries queries = new ModQueries(registry, disabledMods, tracker.secrets());
        private final CallbackExecutor callbacks = new CallbackExecutor(threads, timeout);
        private final CallDrains drains = new CallDrains(tracker, callbacks, threads, timeout);
        private final OpenResources resources = new OpenResources(callbacks);
        private final JvmCleanup cleanup = new JvmCleanup(shared, threads, callbacks, timeout);
        private final LeakDetector leaks = new LeakDetector(cleanup, Objects.requireNonNull(copies));
        private final UsageMonitor usage = new UsageMonitor(tracker, registry, managers, home.dir());
        private final OperationQueue queue = new OperationQueue(threads, tracker);
        private final HealthChecks health =
                new HealthChecks(registry, tracker, threads, home.settings().required());
        private final ModTransitions transitions;
        private final Probations probations;
        private final List<Consumer<Lamella>> preparations;
        private final Operations operations;
        private final RuntimeAdapter runtime;
        private final String hostName;
        private final List<Project> projects;

        /** {@code host} is the name that the embedding application has given itself. */
        Running(Worlds worlds, @Nullable String host, List<Consumer<Lamella>> preparations, List<Project> projects) {
            this.projects = projects;
            this.preparations = preparations;
            hostName = Objects.requireNonNullElse(host, Lamella.NAME);
            ownScope = Scope.alwaysOpen(Lamella.NAME, tracker);
            ownScope.own(Objects.requireNonNull(copies));
            ownScope.own(checked);
            Scope hostScope = Scope.alwaysOpen(Objects.requireNonNullElse(host, "the host"), tracker);

            var contexts = new ContextAdapter(home, worlds, locales, threads, resources, this::apiFor);
            var scopes = new ScopeTransitions(callbacks);
            var redirector =
                    new Redirector(threads, () -> choices.closeOnExit() || queue.isClosing(), choices.redirects());
            var initializer = new ModInitializer(home, tracker, redirector, registry, managers, services, contexts);
            transitions = new ModTransitions(
                    registry,
                    initializer,
                    callbacks,
                    scopes,
                    drains,
                    resources,
                    managers,
                    events,
                    cleanup,
                    leaks,
                    choices.extenders());

            probations = ownScope.own(
                    new Probations(home.settings().probation(), registry, transitions, health, tracker, threads));
            operations = new Operations(
                    queue, registry, transitions, disabledMods, probations, threads, this::createOperations);
            var shutdown =
                    new Shutdown(queue, registry, transitions, scopes, cleanup, threads, List.of(hostScope, ownScope));

            var facts = new RuntimeAdapter.Facts(
                    Lamella.version(),
                    platform,
                    choices.options(),
                    timeout,
                    locales.locale(),
                    home.roots(),
                    home.settings().logLevels());
            runtime =
                    new RuntimeAdapter(facts, registry, tracker, managers, worlds, events, shutdown, health.required());
            var console = new Console(commands, queries, locales.locale());
            console.addBuiltIns(ownScope, this::builtInActions);
            lamella = new Lamella(apiFor(hostScope), console, queries, shutdown, this::startMods);
        }

        private Operations.Implementations createOperations() {
            var links = new LinkCheck();
            var transactions = new Transactions(registry, transitions, linker, threads.reserve(), queue::isClosing);
            var updater = new Updater(registry, transitions, transactions, drains, callbacks, tracker, resources);
            var replacer = new ModReplacer(home, registry, transitions, updater, linker, links, textFiles());
            var loads = new LoadOperations(registry, scanner, linker, replacer, disabledMods, home.roots());
            var states = new StateOperations(registry, transitions, transactions, disabledMods, loads, textFiles());
            var live = new LiveUpdates(registry, disabledMods, replacer, loads, states);
            Installer installer = installer(live, links);
            return new Operations.Implementations(
                    loads, states, installer, new ProbationOperations(probations, registry, installer, loads, states));
        }

        private BuiltInActions builtInActions() {
            ScopeApi own = apiFor(ownScope);
            return new BuiltInActions(
                    commands,
                    operations,
                    queries,
                    home,
                    scanner,
                    choices.builtIns(),
                    deployer(),
                    own.mods(),
                    own.runtime());
        }

        /** A lambda would be linked at every start. */
        private final class Deployments implements Function<Scope, Deployment> {
            @Override
            public Deployment apply(Scope scope) {
                return new DeploymentAdapter(
                        DeployCommands.of(deployer(), operations, scope.asRequester()), threads, tracker);
            }
        }

        /**
         * Returns the API for a mod's context. The context asks for it here, because the operations in the API are
         * created after the contexts.
         */
        private ScopeApi apiFor(Scope scope) {
            return new ScopeApi(
                    new ModsAdapter(registry, operations, leaks, usage, health, tracker, new Deployments(), scope),
                    new ScopeCommands(commands, scope, scope.isMod() ? scope.name() : hostName, locales.locale()),
                    services.forScope(scope),
                    events.forScope(scope),
                    runtime.forScope(scope));
        }

        /** Lets the host prepare, then starts the mods and returns when they run. */
        private void startMods() {
            tracker.current().setBlocksOperations(true);
            try {
                for (Consumer<Lamella> preparation : preparations) {
                    preparation.accept(lamella);
                }
            } finally {
                tracker.current().setBlocksOperations(false);
            }
            for (String warning : home.settings().warnings()) {
                Log.CORE.warn("{}", warning);
            }
            DevLoop dev = projects.isEmpty()
                    ? null
                    : new DevLoop(projects, home, Objects.requireNonNull(copies), scanner, operations, queries);
            if (dev != null) {
                dev.installFirst(installer(RunningMods.NONE, new LinkCheck()));
            }
            threads.factory("monitor").newThread(ownScope.own(usage)).start();
            new Startup(home, operations, queue, registry, transitions, callbacks, scanner, linker, threads)
                    .runAndWait(lockForReading());
            if (choices.watch()) {
                new Watcher(home, operations, queries, scanner, stamps, threads).start(ownScope);
            }
            if (dev != null) {
                dev.start(threads, ownScope);
            }
            if (choices.lockFile() != null) {
                follow(choices.lockFile());
            }
        }

        /**
         * Starts to follow a lock file. Following begins in its turn among the operations, and so never begins once a
         * shutdown has started.
         */
        private void follow(Path lockFile) {
            DeployCommands deploy = DeployCommands.of(deployer(), operations, "the lock file");
            var follower = new LockFollower(lockFile, () -> deploy.apply(lockFile, choices.prune()));
            operations.await("the lock file", unused -> {
                threads.detached("lock-file", ownScope.own(follower)).start();
                return new Outcome(List.of(), List.of());
            });
        }
    }
}
