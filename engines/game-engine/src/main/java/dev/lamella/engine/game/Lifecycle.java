package dev.lamella.engine.game;

import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.Step;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.entity.EntityTable;
import dev.lamella.engine.part.Bus;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Part;
import dev.lamella.engine.part.Roster;
import dev.lamella.engine.procedure.ProcedureTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes parts from the roster's waiting list through their start, and later through their exit. */
final class Lifecycle {
    private final Roster roster;
    private final Calls calls;
    private final Bus bus;
    private final EntityTable entities;
    private final ProcedureTable procedures;
    private final Schedulers schedulers;
    /** The mods that have been here before, whose systems therefore get the load step. */
    private final Set<String> returning = new HashSet<>();

    /** For each part, when its predecessor's timers were next due, by site. */
    private final Map<Part, Map<String, Schedulers.Delay>> phases = new HashMap<>();

    private boolean begun;
    private boolean anyWaiting;

    Lifecycle(
            Roster roster,
            Calls calls,
            Bus bus,
            EntityTable entities,
            ProcedureTable procedures,
            Schedulers schedulers) {
        this.roster = roster;
        this.calls = calls;
        this.bus = bus;
        this.entities = entities;
        this.procedures = procedures;
        this.schedulers = schedulers;
    }

    void add(Part part) {
        roster.add(part);
        anyWaiting = true;
    }

    void resumeIntervals(List<Part> parts, Map<String, Schedulers.Delay> remaining) {
        for (Part part : parts) {
            phases.put(part, remaining);
            part.owner().tie(() -> phases.remove(part));
        }
    }

    void markReturning(String mod) {
        returning.add(mod);
    }

    void begin() {
        begun = true;
        startWaiting();
    }

    /** Starts the parts that have been added, as one batch, unless the start-up batch is still open. */
    void startWaiting() {
        if (!begun || !anyWaiting) {
            return;
        }
        anyWaiting = false;
        long existing = entities.mark();
        List<Part> batch = roster.startWaiting();
        run(batch, Step.PRE_INIT);
        run(batch, Step.INIT);
        batch.stream()
                .filter(part -> returning.contains(part.owner().mod()))
                .forEach(part -> entities.load(part, existing));
        batch.stream().filter(part -> part.owner().open()).forEach(this::startIntervals);
        batch.forEach(part -> bus.tell(part, new EngineEvent.Initialized()));
        procedures.catchUp(batch, this::preload);
    }

    void preload(List<Part> parts) {
        if (procedures.active().contains(Procedures.GAME_READY)) {
            for (Part part : parts) {
                if (part.stage() == Part.Stage.STARTED) {
                    part.moveTo(Part.Stage.PRELOADED);
                    bus.tell(part, new EngineEvent.Preloaded());
                }
            }
        }
    }

    void stop(Predicate<Part> going) {
        stop(going, () -> {});
    }

    /** Lets parts exit, last first. {@code meanwhile} runs after their exit, while their systems can still be called. */
    void stop(Predicate<Part> going, Runnable meanwhile) {
        List<Part> parts = new ArrayList<>(roster.parts());
        parts.removeIf(part -> part.stage() == Part.Stage.EXITED || !going.test(part));
        Collections.reverse(parts);
        Map<Boolean, List<Part>> started =
                parts.stream().collect(Collectors.partitioningBy(part -> part.stage() != Part.Stage.WAITING));
        List<Part> exiting = started.getOrDefault(true, List.of());
        started.getOrDefault(false, List.of()).forEach(roster::remove);
        parts.forEach(part -> part.moveTo(Part.Stage.EXITED));
        procedures.release(exiting, calls);
        run(exiting, Step.EXIT);
        meanwhile.run();
        for (Part part : parts) {
            part.owner().close();
            roster.remove(part);
        }
        exiting.forEach(part -> markReturning(part.owner().mod()));
    }

    private void startIntervals(Part part) {
        for (Hook<Role.Interval> hook : part.hooks(Role.Interval.class)) {
            Role.Interval period = hook.role();
            Schedulers.Delay delay = period.ticks() > 0
                    ? Schedulers.Delay.ticks(period.ticks())
                    : Schedulers.Delay.of(Duration.ofMillis(period.millis()));
            Schedulers.Delay left =
                    phases.getOrDefault(part, Map.of()).get(hook.site().name());
            boolean resumes = left != null && left.inTicks() == delay.inTicks() && left.amount() < delay.amount();
            schedulers.add(
                    part.blueprint().manager(),
                    part.owner(),
                    left != null && resumes ? left : delay,
                    delay.amount(),
                    hook.site(),
                    hook::invoke);
        }
    }

    private void run(List<Part> parts, Step step) {
        for (Part part : parts) {
            for (Hook<Role.LoopStep> hook : part.hooks(Role.LoopStep.class)) {
                if (hook.role().step() == step) {
                    calls.run(hook.site(), hook::invoke);
                }
            }
        }
    }
}
