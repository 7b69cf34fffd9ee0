package dev.lamella.engine.mod;

import dev.lamella.api.Config;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.api.ShutdownStarted;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.entity.Parking;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.loop.Loop;
import dev.lamella.engine.loop.ReloadGuard;
import dev.lamella.engine.net.Topology;
import dev.lamella.engine.net.Transport;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A game with its thread and its sockets, tied into the runtime. */
final class Running implements AutoCloseable {
    private final ModContext mod;
    private final Config<Settings> config;
    private final Owner engine;
    private final Topology topology;
    private final Clock clock;
    private final Game game;
    private final Transport transport;
    private final Loop loop;
    private final Handover handover;
    private final Queue<String> unloaded = new ConcurrentLinkedQueue<>();
    /** The entities between two games, as text. It is empty before the first. */
    private final AtomicReference<String> world;

    /** @param previous the entities of the game before, if the same code has run it */
    Running(ModContext mod, @Nullable Parking previous) {
        this.mod = mod;
        config = mod.config(Settings.DEFAULTS);
        Settings settings = config.get();
        ModRuntime runtime = mod.runtime();
        engine = new Owner(mod.name(), mod.classLoader(), mod.logger());
        topology = Topology.of(
                runtime.platform(),
                settings.apps(),
                new Topology.Secrets(settings.secret(), settings.serverSecret()),
                runtime.options());
        clock = new Clock(settings.ticksPerSecond(), byHand(runtime.options()));
        game = new Game(engine, topology, mod.dataDir(), clock, settings.autoStart(), settings.callTimeout());
        game.profiler().switchTo(settings.profile());
        world = mod.keep("world", new AtomicReference<>(""));
        String before = Objects.requireNonNull(world.get());
        if (!before.isEmpty()) {
            game.parking().takeOver(before, previous);
        }
        transport = new Transport(topology, game.network(), mod.logger());
        var reloads = new ReloadGuard(
                mod.mods(),
                Collections.min(List.of(
                        settings.callTimeout(), runtime.callbackTimeout().dividedBy(2))));
        loop = new Loop(game.mailbox(), reloads, clock, mod.logger());
        handover = new Handover(game, loop, reloads, runtime);
        if (!before.isEmpty()) {
            handover.holdCommandsUntil(game.course().started());
        }
    }

    Parking entities() {
        return game.parking();
    }

    /** Opens the game to other mods and to the console. */
    void offer() {
        if (!config.get().apps().isEmpty()) {
            mod.runtime().label(topology.self().toString());
        }
        config.onChange(now -> game.mailbox().post(() -> game.profiler().switchTo(now.profile())));
        new EngineCommand(game, clock, transport, handover).registerWith(mod.commands());
        mod.services().provide(Engine.class, game.engine());
        mod.services().watch(Membership.class, added -> {}, Membership::close);
        mod.extend(other -> Membership.admit(other, game, loop, handover));
        mod.events().on(ShutdownStarted.class, event -> windDown());
        mod.events().on(ModEvent.class, this::noteUnload);
        game.beforeEachTick(this::dropUnloaded);
    }

    private void noteUnload(ModEvent event) {
        if (event.step() == ModEvent.Step.UNLOADED) {
            unloaded.add(event.mod().name());
            game.mailbox().post(this::dropUnloaded);
        }
    }

    /** A reload unloads a mod too. So a mod counts as gone only if it is missing while no reload is under way. */
    private void dropUnloaded() {
        Registration call =
                unloaded.isEmpty() ? null : mod.mods().tryEnter(Mods.EVERY_MOD).orElse(null);
        try (call) {
            while (call != null && !unloaded.isEmpty()) {
                String name = unloaded.remove();
                if (mod.mods().find(name).isEmpty()) {
                    game.parking().discard(name);
                }
            }
        }
    }

    /** Waits for the batch's init steps, so that the game is there when the runtime's start returns. */
    void begin() {
        int frames = topology.side().runs(Platform.CLIENT) ? config.get().framesPerSecond() : 0;
        CompletableFuture<Void> begun = handover.post(() -> {
            game.begin(transport::start);
            mod.events().publish(new EngineEvent.Registered());
            if (!clock.byHand()) {
                loop.beat(game::tick, frames, game::render);
            }
        });
        if (handover.awaitLong(begun)) {
            begun.join();
        }
    }

    @Override
    public void close() throws InterruptedException {
        try {
            transport.close();
            handover.await(handover.post(this::end), engine);
        } finally {
            loop.stop();
        }
    }

    private void end() {
        world.set(game.parking().handOver());
        game.end();
    }

    private void windDown() {
        var left = new CompletableFuture<@Nullable Void>();
        Future<?> asked = handover.post(() -> game.windDown(() -> left.complete(null)));
        if (handover.await(asked, engine) && !handover.awaitLong(left)) {
            mod.logger().warn("The shutdown goes on, though not every procedure has been left");
        }
    }

    private static boolean byHand(Map<String, String> options) {
        String loop = options.getOrDefault("loop", "timed");
        if (!loop.equalsIgnoreCase("timed") && !loop.equalsIgnoreCase("manual")) {
            throw new ModRefusal("--set loop=" + loop + " is unknown. Give timed or manual.");
        }
        return loop.equalsIgnoreCase("manual");
    }
}
