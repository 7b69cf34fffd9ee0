package dev.lamella.engine.game;

import dev.lamella.api.Platform;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.Step;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Profiler;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.entity.EntityTable;
import dev.lamella.engine.entity.Ids;
import dev.lamella.engine.entity.Parking;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.net.MoveLedger;
import dev.lamella.engine.net.Moves;
import dev.lamella.engine.net.Remotes;
import dev.lamella.engine.net.Replicas;
import dev.lamella.engine.net.Switchboard;
import dev.lamella.engine.net.Topology;
import dev.lamella.engine.part.Bus;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Roster;
import dev.lamella.engine.procedure.Course;
import dev.lamella.engine.procedure.ProcedureTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One game. It is for the tick thread, which is whatever thread its mailbox has been handed to. */
public final class Game {
    final Mailbox mailbox = new Mailbox();
    final Topology topology;
    final Clock clock;
    final Owner engine;
    final Calls calls;
    final Waits waits;
    final Roster roster;
    final Bus bus;
    final EntityTable entities;
    final ProcedureTable procedures;
    final Switchboard network;
    final Schedulers schedulers;
    final ScheduledCommands scheduled = new ScheduledCommands(this);
    final Replicas replicas;
    private final Moves moves;
    final Lifecycle lifecycle;

    private final Profiler profiler;
    private final Course course;
    private final Registry registry;
    private final ConsoleMethods console;
    private final Roster.Index<Map<Step, List<Hook<Role.LoopStep>>>> loopSteps;
    private Runnable goOnline = () -> {};
    private volatile Runnable beforeTick = () -> {};

    /** {@code engine} owns what no other mod does. {@code data} is the folder for what outlasts a restart. */
    public Game(
            Owner engine,
            Topology topology,
            @Nullable Path data,
            Clock clock,
            boolean autoStart,
            Duration callTimeout) {
        this.engine = engine;
        this.topology = topology;
        this.clock = clock;
        profiler = new Profiler(clock);
        calls = new Calls(engine, profiler);
        waits = new Waits(calls, mailbox, clock);
        roster = new Roster(engine.log());
        bus = new Bus(roster, calls);
        var ledger = new MoveLedger(topology.self().id(), data);
        entities = new EntityTable(new Ids(topology.self().id(), data), mailbox, roster, calls, ledger::hasLeft);
        procedures = new ProcedureTable(mailbox, waits, roster, engine.log(), this::announce);
        replicas = new Replicas(roster, entities.json());
        var remotes = new Remotes(mailbox, waits, roster, entities, callTimeout);
        moves = new Moves(mailbox, entities, ledger, this::announce, engine.log());
        network = new Switchboard(topology, mailbox, remotes, replicas, moves, this::announce);
        course = new Course(procedures, topology.side(), autoStart, engine.log());
        schedulers = new Schedulers(clock, calls);
        console = new ConsoleMethods(mailbox, waits, roster, callTimeout);
        loopSteps = roster.index(Role.LoopStep.class, hook -> hook.role().step());
        lifecycle = new Lifecycle(roster, calls, bus, entities, procedures, schedulers);
        registry = new Registry(this);
    }

    /**
     * Ends the start-up batch: initialises it, and sets off through the built-in procedures.
     *
     * @param goOnline run whenever a side starts running
     */
    public void begin(Runnable goOnline) {
        this.goOnline = goOnline;
        lifecycle.begin();
        bus.broadcast(new EngineEvent.Registered());
        procedures.open();
        course.resume();
    }

    public void beforeEachTick(Runnable work) {
        beforeTick = work;
    }

    public void tick() {
        beforeTick.run();
        lifecycle.startWaiting();
        moves.tick();
        clock.advance();
        waits.fireDeadlines();
        schedulers.fire();
        run(Step.TICK);
        entities.tick();
        replicas.afterTick();
    }

    public void render() {
        schedulers.beginFrame();
        run(Step.RENDER);
    }

    /** One step by hand: a tick and, on a client or a host, a frame. */
    public void step() {
        tick();
        if (topology.side().runs(Platform.CLIENT)) {
            render();
        }
    }

    /** Leaves the procedures, and then runs {@code done}. */
    public void windDown(Runnable done) {
        registry.stopRestoring();
        moves.stop();
        course.windDown(done);
    }

    /** Lets every part exit that is still there. */
    public void end() {
        moves.save();
        registry.leaveAll();
        engine.close();
    }

    /** The game for code that is no part. */
    public Engine engine() {
        return new EngineView(this, engine);
    }

    public Mailbox mailbox() {
        return mailbox;
    }

    public Calls calls() {
        return calls;
    }

    public Registry registry() {
        return registry;
    }

    public Parking parking() {
        return entities.parking();
    }

    public Course course() {
        return course;
    }

    public Profiler profiler() {
        return profiler;
    }

    public ConsoleMethods console() {
        return console;
    }

    public Switchboard network() {
        return network;
    }

    public int pendingMoves() {
        return moves.pending();
    }

    private void run(Step step) {
        for (Hook<Role.LoopStep> hook : loopSteps.get().getOrDefault(step, List.of())) {
            calls.run(hook.site(), hook::invoke);
        }
    }

    private void announce(EngineEvent event) {
        bus.broadcast(event);
        if (event instanceof EngineEvent.Entered entered) {
            switch (entered.procedure()) {
                case Procedures.GAME_READY -> lifecycle.preload(roster.parts());
                case Procedures.SERVER_RUNNING, Procedures.CLIENT_RUNNING -> sideIsRunning();
                default -> {}
            }
        }
    }

    private void sideIsRunning() {
        List<String> active = procedures.active();
        boolean host = topology.side() == Platform.UNIVERSAL;
        if (!host || active.contains(Procedures.SERVER_RUNNING)) {
            moves.restoreArrivals();
            goOnline.run();
        }
        if (host && active.containsAll(List.of(Procedures.SERVER_RUNNING, Procedures.CLIENT_RUNNING))) {
            network.connectOwnSides();
        }
    }
}
