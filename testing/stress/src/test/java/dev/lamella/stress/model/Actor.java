package dev.lamella.stress.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Jobs;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModState;
import dev.lamella.api.Relation;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.model.Call.Hook;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One load of a mod. It registers one of everything in {@code onLoad} and in {@code onEnable}, and checks each call. */
final class Actor implements ModEntry {
    /** An event on which each listener signs. */
    record RollCall(List<Token> present) {}

    /** Tells which write of the mod's folder a load has its settings from. */
    record Settings(int revision) {}

    /** A service, a listener, a command and an owned resource in one. */
    final class Token implements AutoCloseable {
        final String command;
        /** Whether the callback that made it succeeded, and the matching closing one has not come yet. */
        volatile boolean held;

        final AtomicInteger closed = new AtomicInteger();

        private Token(String command) {
            this.command = command;
        }

        @Override
        public void close() throws IOException {
            expect(!held, this + " is closed before its time");
            closed.incrementAndGet();
            stage.called(new Call(name, Hook.CLOSE));
        }

        boolean open() {
            return held && state == ModState.ENABLED;
        }

        @Override
        public String toString() {
            return command + "#" + System.identityHashCode(this);
        }
    }

    final String name;
    final List<Token> tokens = new CopyOnWriteArrayList<>();
    /** The mods whose classes this load can see. */
    final Set<String> bound = new ConcurrentSkipListSet<>();

    volatile ModState state = ModState.UNLOADED;
    /** The version that its files, not its manifest, give. */
    volatile String version;

    /** Kept state, in which each load notes its {@code onLoad} and each {@code onDisable}. */
    volatile Set<String> diary = new ConcurrentSkipListSet<>();
    /** One for each load that the diary has. The stage keeps its actors, which must not keep their mods. */
    volatile WeakReference<Jobs<String>> jobs;
    /** Kept state that only the even revisions claim. */
    volatile Set<String> evenVersions;

    volatile int settings;

    private final List<Actor> parents = new CopyOnWriteArrayList<>();
    private final Stage stage;
    private final ModContext context;
    private Token ofLoad;
    private Token ofEnable;

    Actor(Stage stage, ModContext context) {
        this.stage = stage;
        this.context = context;
        this.name = context.name();
    }

    @Override
    public void onLoad(ModContext mod) throws IOException {
        expect(ofLoad == null, "is loaded twice");
        expect(mod.manifest().overlap() || !hasPredecessor(), "loads beside its predecessor");
        try (InputStream in = mod.classLoader().getResourceAsStream(name + Disk.VERSION_RESOURCE)) {
            version = new String(in.readAllBytes(), UTF_8);
        }
        expect(version.equals(mod.manifest().version().orElseThrow().toString()), "mixes the files of two versions");
        stage.alive().filter(this::isBoundTo).forEach(other -> {
            bound.add(other.name);
            parents.add(other);
        });
        settings = mod.config(new Settings(-1)).get().revision();
        if (!History.STATELESS.contains(name)) {
            remember(mod);
        }
        ofLoad = register("load", Hook.LOAD);
        state = ModState.DISABLED;
    }

    private void remember(ModContext mod) {
        diary = mod.keep("diary", new ConcurrentSkipListSet<>());
        expect(!hasPredecessor(), "has its state while its predecessor runs");
        Jobs<String> jobs = mod.scheduler().jobs("loads", String.class, job -> expect(false, "runs a job too early"));
        this.jobs = new WeakReference<>(jobs);
        if (!jobs.pending().contains(Memories.loaded(version))) {
            jobs.after(Duration.ofHours(1), Memories.loaded(version));
        }
        diary.add(Memories.loaded(version));
        if (version.matches(".*[02468]\\.0")) {
            evenVersions = mod.keep("even", new TreeSet<>());
            evenVersions.add(version);
        }
    }

    private boolean hasPredecessor() {
        return stage.alive().anyMatch(other -> other != this && other.name.equals(name));
    }

    private boolean isBoundTo(Actor other) {
        return context.layer().parents().contains(other.context.layer());
    }

    @Override
    public void onEnable(ModContext mod) throws IOException {
        expect(state == ModState.DISABLED, "is enabled while " + state);
        List<String> enabled = parents.stream()
                .filter(other -> other.state == ModState.ENABLED)
                .map(other -> other.name)
                .toList();
        expect(
                mod.manifest().dependencies().stream().map(Relation::name).allMatch(enabled::contains)
                        && (mod.manifest().isNative() || enabled.contains(Puppets.ENGINE)),
                "is enabled before what it needs");
        mod.services().provide(Identity.class, () -> this);
        if (version.matches(".*[05]\\.0")) {
            mod.takeOver();
            expect(!hasPredecessor(), "has taken over while its predecessor runs");
        }
        if (mod.manifest().isNative()) {
            beginLongWork(mod);
        }
        ofEnable = register("enable", Hook.ENABLE);
        state = ModState.ENABLED;
    }

    /** Nothing here is ever stopped, so the check for leaks shows that the unload does it. */
    private void beginLongWork(ModContext mod) {
        ExecutorService pool = Puppets.ownPool(mod);
        mod.services().provide(Errand.class, (line, queued) -> {
            queued.accept(pool.submit(() -> {
                LockSupport.parkNanos(1_000_000);
                diary.add(line);
            }));
            var result = new CompletableFuture<String>();
            mod.scheduler().after(Duration.ofMillis(1), () -> result.complete(name));
            return result;
        });
        if (version.matches(".*[37]\\.0")) {
            Puppets.ownThread(mod, Actor::sleepUntilInterrupted).start();
        }
    }

    private static void sleepUntilInterrupted() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            // Its mod has been unloaded.
        }
    }

    private Token register(String when, Hook callback) throws IOException {
        var token = new Token(name + "-" + when);
        tokens.add(token);
        context.own(token);
        context.services().provide(Token.class, token);
        context.events().on(RollCall.class, roll -> roll.present().add(token));
        context.commands().register(token.command, "Names its token", args -> token.toString());
        called(callback);
        token.held = true;
        return token;
    }

    @Override
    public void onReady(ModContext mod) throws IOException {
        expect(state == ModState.ENABLED, "is told ready while " + state);
        expect(!hasPredecessor(), "is told ready while its predecessor runs");
        called(Hook.READY);
    }

    @Override
    public void checkDisable(ModContext mod) throws IOException {
        called(Hook.CHECK_DISABLE);
    }

    @Override
    public void checkUnload(ModContext mod) throws IOException {
        called(Hook.CHECK_UNLOAD);
    }

    @Override
    public void onDisable(ModContext mod) throws IOException {
        expect(state == ModState.ENABLED, "is disabled while " + state);
        expect(
                users().noneMatch(user -> user.state == ModState.ENABLED && user.needs(name)),
                "is disabled under a mod that needs it");
        expect(!mod.services().all(Token.class).contains(ofEnable), "still serves in onDisable");
        state = ModState.DISABLED;
        ofEnable.held = false;
        diary.add(Memories.disabled(version, stage.step.get()));
        called(Hook.DISABLE);
    }

    @Override
    public void onUnload(ModContext mod) throws IOException {
        expect(state == ModState.DISABLED, "is unloaded while " + state);
        expect(users().findAny().isEmpty(), "is unloaded under a mod that is bound to it");
        state = ModState.UNLOADED;
        ofLoad.held = false;
        called(Hook.UNLOAD);
    }

    private boolean needs(String other) {
        Manifest manifest = context.manifest();
        return manifest.dependencies().stream()
                        .anyMatch(relation -> relation.name().equals(other))
                || (!manifest.isNative() && other.equals(Puppets.ENGINE));
    }

    private Stream<Actor> users() {
        return stage.alive().filter(other -> other.parents.contains(this));
    }

    private void called(Hook callback) throws IOException {
        expect(Thread.currentThread().getContextClassLoader() == context.classLoader(), "has another's context loader");
        stage.called(new Call(name, callback));
    }

    private void expect(boolean condition, String otherwise) {
        if (!condition) {
            stage.violations.add(name + " " + otherwise);
        }
    }
}
