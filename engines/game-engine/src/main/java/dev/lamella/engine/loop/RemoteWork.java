package dev.lamella.engine.loop;

import dev.lamella.api.Registration;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** The calls from other processes that wait out a reload, and the unanswered calls for which a reload waits. For the tick thread only. */
public final class RemoteWork {
    /** Where a call comes from. The calls from one kind of source keep their order. */
    public enum Source {
        CLIENT,
        SERVER,
        THIS_SERVER
    }

    private final Map<Source, Queue<Runnable>> waiting = new EnumMap<>(Source.class);
    private final Map<String, Integer> open = new HashMap<>();
    private Set<Source> paused = Set.of();

    /** Notes, until the result is closed, that a mod owes an answer or expects one. */
    public Registration openIn(String mod) {
        open.merge(mod, 1, Integer::sum);
        return () -> open.compute(mod, (name, count) -> count == null || count == 1 ? null : count - 1);
    }

    /** Whether a reload is under way, or waits for the game. */
    public boolean isPaused() {
        return !paused.isEmpty();
    }

    Set<String> modsWithOpenCalls() {
        return open.keySet();
    }

    void runInTurn(Source source, Runnable call) {
        if (paused.contains(source) || waiting.containsKey(source)) {
            waiting.computeIfAbsent(source, unused -> new ArrayDeque<>()).add(call);
        } else {
            call.run();
        }
    }

    boolean isWaiting() {
        return !waiting.isEmpty();
    }

    void pause(Set<Source> sources) {
        paused = sources;
        if (isWaiting()) {
            for (Source source : Source.values()) {
                Optional.ofNullable(paused.contains(source) ? null : waiting.remove(source))
                        .ifPresent(calls -> calls.forEach(Runnable::run));
            }
        }
    }
}
