package dev.lamella.engine.loop;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import dev.lamella.api.Registration;
import java.util.Set;

/** The calls from other processes that wait out a reload, and the unanswered calls for which a reload waits. For the tick thread only. */
public final class RemoteWork {
private final Queue<Runnable> waiting = new ArrayDeque<>();
private final Map<String, Integer> open = new HashMap<>();
private boolean paused;

/** Notes, until the result is closed, that a mod owes an answer or expects one. */
public Registration openIn(String mod) {
    open.merge(mod, 1, Integer::sum);
    return () -> open.compute(mod, (name, count) -> count == null || count == 1 ? null : count - 1);
}

/** Whether a reload is under way, or waits for the game. */
public boolean isPaused() {
    return paused;
}

Set<String> modsWithOpenCalls() {
    return open.keySet();
}

void runInTurn(Runnable call) {
    if (paused || !waiting.isEmpty()) {
        waiting.add(call);
    } else {
        call.run();
    }
}

boolean isWaiting() {
    return !waiting.isEmpty();
}

void setPaused(boolean paused) {
    this.paused = paused;
    while (!paused && !waiting.isEmpty()) {
        waiting.remove().run();
    }
}
}
