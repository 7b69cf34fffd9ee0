package dev.lamella.stress.model;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModState;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What the mods of one runtime do: it counts their calls, throws the step's faults and collects broken rules. */
final class Stage implements ModManager {
    final List<Call> calls = new CopyOnWriteArrayList<>();
    final List<Thrown> thrown = new CopyOnWriteArrayList<>();
    /** An assertion inside a callback would only fail the mod, so what is wrong there is noted here. */
    final List<String> violations = new CopyOnWriteArrayList<>();

    final List<Actor> actors = new CopyOnWriteArrayList<>();
    /** Counts the start, the steps and the shutdown. */
    final AtomicInteger step = new AtomicInteger();

    private volatile List<Fault> faults = List.of();

    record Thrown(Call call, Fault fault) {}

    void begin(List<Fault> next) {
        calls.clear();
        thrown.clear();
        faults = next;
        step.incrementAndGet();
    }

    @Override
    public ModEntry load(ModContext mod) throws IOException {
        if (!mod.manifest().isNative()) {
            called(new Call(mod.name(), Call.Hook.PREPARE));
        }
        var actor = new Actor(this, mod);
        actors.add(actor);
        return actor;
    }

    void called(Call call) throws IOException {
        int index = calls.size();
        calls.add(call);
        Optional<Fault> fault = Stream.concat(
                        faults.stream().filter(each -> each.at() == index),
                        thrown.stream()
                                .filter(each ->
                                        each.fault().lasting() && each.call().equals(call))
                                .map(Thrown::fault))
                .findFirst();
        if (fault.isPresent()) {
            thrown.add(new Thrown(call, fault.get()));
            fault.get().kind().raise();
        }
    }

    /** The mods that have loaded and not yet unloaded, by their own account. */
    Stream<Actor> alive() {
        return actors.stream().filter(actor -> actor.state != ModState.UNLOADED);
    }
}
