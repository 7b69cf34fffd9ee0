package dev.lamella.engine.procedure;

import dev.lamella.api.ModRefusal;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Part;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run through initializers: those of one order together, and the next order once they have all finished. */
final class Sequence {
    private final Supplier<List<Hook<Role.ProcedureStep>>> initializers;
    private final Waits waits;
    private final boolean stopsAtFailure;
    private final Consumer<Optional<String>> done;
    /** Weak, so that a long wait keeps no part in memory that has gone meanwhile. */
    private final Map<Part, Set<String>> begun = new WeakHashMap<>();

    private Optional<String> failure = Optional.empty();
    private int unfinished;
    private boolean over;

    /**
     * @param initializers asked again before each order, since mods come and go while the run waits
     * @param done told once, with the first failure
     */
    Sequence(
            Supplier<List<Hook<Role.ProcedureStep>>> initializers,
            Waits waits,
            boolean stopsAtFailure,
            Consumer<Optional<String>> done) {
        this.initializers = initializers;
        this.waits = waits;
        this.stopsAtFailure = stopsAtFailure;
        this.done = done;
    }

    void advance() {
        while (unfinished == 0 && !over) {
            List<Hook<Role.ProcedureStep>> next = nextOrder();
            if (next.isEmpty()) {
                finish();
            }
            // One more than there are, so that those which finish at once do not advance from inside this loop.
            unfinished = next.size() + 1;
            next.forEach(this::begin);
            unfinished--;
        }
    }

    boolean hasBegun(Hook<Role.ProcedureStep> hook) {
        return begunOf(hook).contains(hook.method().toString());
    }

    private List<Hook<Role.ProcedureStep>> nextOrder() {
        List<Hook<Role.ProcedureStep>> left = initializers.get().stream()
                .filter(hook -> hook.site().owner().open() && hook.part().stage() != Part.Stage.EXITED)
                .filter(hook -> !hasBegun(hook))
                .toList();
        int lowest = left.stream().mapToInt(hook -> hook.role().order()).min().orElse(0);
        return left.stream().filter(hook -> hook.role().order() == lowest).toList();
    }

    private void begin(Hook<Role.ProcedureStep> hook) {
        if (!over) {
            begunOf(hook).add(hook.method().toString());
            waits.call(
                    hook.site(), hook::invoke, hook.role().timeout(), (result, thrown) -> ended(hook.site(), thrown));
        }
    }

    private void ended(Site site, @Nullable Throwable thrown) {
        unfinished--;
        if (thrown != null) {
            boolean explained = thrown instanceof EngineException || thrown instanceof ModRefusal;
            if (!explained) {
                site.failed(thrown);
            }
            String why = "the initializer " + site + " failed: " + (explained ? thrown.getMessage() : thrown);
            failure = failure.map(earlier -> earlier + "; " + why).or(() -> Optional.of(why));
            if (stopsAtFailure) {
                finish();
            }
        }
        advance();
    }

    private Set<String> begunOf(Hook<Role.ProcedureStep> hook) {
        return begun.computeIfAbsent(hook.part(), unused -> new HashSet<>());
    }

    private void finish() {
        if (!over) {
            over = true;
            done.accept(failure);
        }
    }
}
