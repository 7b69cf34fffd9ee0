package dev.lamella.engine.procedure;

import dev.lamella.api.Platform;
import dev.lamella.engine.Procedures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.slf4j.Logger;

/** The engine's own way through the procedures, at the start and at a shutdown. */
public final class Course {
    private final ProcedureTable procedures;
    private final Logger log;
    private final Deque<Move> ahead = new ArrayDeque<>();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private boolean moving;

    private record Move(String procedure, boolean leaving) {}

    public Course(ProcedureTable procedures, Platform side, boolean autoStart, Logger log) {
        this.procedures = procedures;
        this.log = log;
        ahead.add(new Move(Procedures.FRAMEWORK_READY, false));
        ahead.add(new Move(Procedures.GAME_READY, false));
        ahead.add(new Move(Procedures.MAIN_MENU, false));
        if (autoStart) {
            ahead.add(new Move(Procedures.MAIN_MENU, true));
            if (side.runs(Platform.SERVER)) {
                ahead.add(new Move(Procedures.SERVER_RUNNING, false));
            }
            if (side.runs(Platform.CLIENT)) {
                ahead.add(new Move(Procedures.CLIENT_RUNNING, false));
            }
        }
    }

    /** Starts, or tries again the procedure at which the start failed. Returns whether there was anything to do. */
    public boolean resume() {
        Move move = ahead.peek();
        if (move == null) {
            started.complete(true);
        }
        if (moving || move == null) {
            return false;
        }
        moving = true;
        procedures.request(move.procedure(), move.leaving(), failure -> {
            moving = false;
            if (failure.isEmpty() || move.leaving()) {
                ahead.poll();
                resume();
            } else {
                log.error("The game has not started. Mend the cause, then enter: engine start");
                started.complete(false);
            }
        });
        return true;
    }

    /** Completes once the first start has ended, even if it has failed. Any thread may wait for it. */
    public Future<?> started() {
        return started;
    }

    /** Leaves the active procedures, newest first, and then runs {@code done}. */
    public void windDown(Runnable done) {
        ahead.clear();
        leave(new ArrayDeque<>(procedures.active()), done);
    }

    private void leave(Deque<String> left, Runnable done) {
        if (left.isEmpty()) {
            done.run();
        } else {
            procedures.request(left.removeLast(), true, failure -> leave(left, done));
        }
    }
}
