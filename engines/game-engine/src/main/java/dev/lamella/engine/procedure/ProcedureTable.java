package dev.lamella.engine.procedure;

import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Promise;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Part;
import dev.lamella.engine.part.Roster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;

/** The active procedures, and the changes that are under way or waiting. */
public final class ProcedureTable implements Procedures {
    private static final Set<String> BUILT_IN =
            Set.of(FRAMEWORK_READY, GAME_READY, MAIN_MENU, SERVER_RUNNING, CLIENT_RUNNING);

    private final Mailbox mailbox;
    private final Waits waits;
    private final Logger log;
    private final Consumer<EngineEvent> announce;
    private final Roster.Index<List<Hook<Role.ProcedureStep>>> initializers;
    private final Set<String> active = new LinkedHashSet<>();
    /** The head of each queue is the change that is under way. */
    private final Map<String, Deque<Change>> changes = new LinkedHashMap<>();

    /**
     * The active procedures that a part which came late has not got into. It must not leave those: it would save, say,
     * what it has failed to load.
     */
    private final Map<Part, Set<String>> outside = new WeakHashMap<>();

    private final Map<String, Sequence> departures = new HashMap<>();
    private boolean open;

    /** What follows a change. It is dropped if the code that asked for the change goes. */
    private static final class Change {
        final boolean leaving;
        Consumer<Optional<String>> then;

        Change(boolean leaving, Consumer<Optional<String>> then) {
            this.leaving = leaving;
            this.then = then;
        }
    }

    public ProcedureTable(Mailbox mailbox, Waits waits, Roster roster, Logger log, Consumer<EngineEvent> announce) {
        this.mailbox = mailbox;
        this.waits = waits;
        this.log = log;
        this.announce = announce;
        this.initializers = roster.index(() -> roster.hooks(Role.ProcedureStep.class));
    }

    @Override
    public List<String> active() {
        mailbox.requireTickThread();
        return List.copyOf(active);
    }

    @Override
    public CompletableFuture<Void> enter(String procedure) {
        return promise(procedure, false);
    }

    @Override
    public CompletableFuture<Void> leave(String procedure) {
        return promise(procedure, true);
    }

    /** Lets changes begin. Until the start-up batch has started, they would miss its initializers. */
    public void open() {
        open = true;
        changes.keySet().forEach(this::schedule);
    }

    /** Takes parts that came late through the built-in procedures that are active, and then runs {@code done}. */
    public void catchUp(List<Part> parts, Consumer<List<Part>> done) {
        parts.forEach(part -> outside.put(part, new HashSet<>(activeBuiltIns())));
        catchUp(parts, activeBuiltIns().iterator(), done);
    }

    /** Runs, without waiting, the leaving initializers of parts that go while built-in procedures are active. */
    public void release(List<Part> parts, Calls calls) {
        List<String> newestFirst = new ArrayList<>(activeBuiltIns());
        Collections.reverse(newestFirst);
        for (String procedure : newestFirst) {
            Sequence underWay = departures.get(procedure);
            select(procedure, true, parts::contains).stream()
                    .filter(hook -> underWay == null || !underWay.hasBegun(hook))
                    .sorted(Comparator.comparingInt(hook -> hook.role().order()))
                    .forEach(hook -> calls.run(hook.site(), hook::invoke));
        }
    }

    Change request(String procedure, boolean leaving, Consumer<Optional<String>> then) {
        var change = new Change(leaving, then);
        Deque<Change> queue = changes.computeIfAbsent(procedure, unused -> new ArrayDeque<>());
        queue.add(change);
        if (open && queue.size() == 1) {
            schedule(procedure);
        }
        return change;
    }

    private CompletableFuture<Void> promise(String procedure, boolean leaving) {
        Promise<Void> promise = waits.promise();
        Change change = request(
                procedure,
                leaving,
                failure -> failure.ifPresentOrElse(promise::fail, () -> promise.succeed(() -> null)));
        promise.onEnd(() -> change.then = failure -> {});
        return promise.future();
    }

    private void schedule(String procedure) {
        Deque<Change> queue = Objects.requireNonNull(changes.get(procedure));
        mailbox.post(() -> {
            boolean leaving = queue.element().leaving;
            if (active.contains(procedure) == leaving) {
                var sequence = new Sequence(
                        () -> select(procedure, leaving, part -> true),
                        waits,
                        !leaving,
                        failure -> next(procedure, queue, apply(procedure, leaving, failure)));
                if (leaving) {
                    departures.put(procedure, sequence);
                }
                sequence.advance();
            } else {
                next(procedure, queue, Optional.empty());
            }
        });
    }

    private Optional<String> apply(String procedure, boolean leaving, Optional<String> failure) {
        Optional<String> message = failure.map(
                why -> "The procedure " + procedure + (leaving ? " was left, but " : " was not entered: ") + why);
        message.ifPresent(text -> log.error("{}", text));
        if (leaving) {
            active.remove(procedure);
            departures.remove(procedure);
            outside.values().forEach(procedures -> procedures.remove(procedure));
            announce.accept(new EngineEvent.Left(procedure));
        } else if (failure.isEmpty()) {
            active.add(procedure);
            announce.accept(new EngineEvent.Entered(procedure));
        }
        return message;
    }

    private void next(String procedure, Deque<Change> queue, Optional<String> failure) {
        Change change = queue.remove();
        if (queue.isEmpty()) {
            changes.remove(procedure);
        } else {
            schedule(procedure);
        }
        change.then.accept(failure);
    }

    private void catchUp(List<Part> parts, Iterator<String> procedures, Consumer<List<Part>> done) {
        if (!procedures.hasNext()) {
            done.accept(parts);
            return;
        }
        String procedure = procedures.next();
        Consumer<Optional<String>> next = failure -> {
            if (failure.isPresent()) {
                log.error("The procedure {} is active, but {}", procedure, failure.get());
            } else {
                parts.forEach(part ->
                        outside.computeIfAbsent(part, unused -> new HashSet<>()).remove(procedure));
                catchUp(parts, procedures, done);
            }
        };
        Predicate<Part> behind = part -> parts.contains(part) && isOutside(part, procedure);
        new Sequence(() -> select(procedure, false, behind), waits, true, next).advance();
    }

    private boolean isOutside(Part part, String procedure) {
        return outside.getOrDefault(part, Set.of()).contains(procedure);
    }

    private List<String> activeBuiltIns() {
        return active.stream().filter(BUILT_IN::contains).toList();
    }

    private List<Hook<Role.ProcedureStep>> select(String procedure, boolean leaving, Predicate<Part> among) {
        return initializers.get().stream()
                .filter(hook ->
                        hook.role().procedure().equals(procedure) && hook.role().leaving() == leaving)
                .filter(hook -> among.test(hook.part()) && !(leaving && isOutside(hook.part(), procedure)))
                .toList();
    }
}
