package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Problem;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** What the operator should know about an update, beside its result: the tasks that it has dropped, and a long wait of its callers. */
public final class UpdateNotes {
    private static final long NOTICEABLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final Pattern SEEMS_TAKEN = Pattern.compile("(?i)BindException|already in use|(?<!b)lock");

    /** A remark about one mod, in whole sentences. */
    public record Note(String mod, String text) {}

    private final List<LoadedMod> old;

    /** Why callers had to be held, as a clause. */
    @Nullable
    String reasonToTakeOver;

    boolean failedBesideOldVersion;

    UpdateNotes(List<LoadedMod> old) {
        this.old = old;
        old.forEach(mod -> mod.scope.droppedTasks().set(0));
    }

    private static List<Note> droppedTasks(LoadedMod mod) {
        int count = mod.scope.droppedTasks().get();
        return count == 0
                ? List.of()
                : List.of(new Note(
                        mod.name(),
                        "The restart of " + mod.name() + " has dropped " + count
                                + (count == 1 ? " delayed task" : " delayed tasks")
                                + ". Use scheduler().jobs for work that must outlast an update."));
    }

    void log() {
        old.forEach(mod -> droppedTasks(mod).forEach(note -> mod.scope.logLifecycle(Level.WARN, note.text())));
    }

    List<Note> all(long longestWaitNanos) {
        List<Note> notes = new ArrayList<>();
        old.forEach(mod -> notes.addAll(droppedTasks(mod)));
        if (longestWaitNanos > NOTICEABLE_NANOS && reasonToTakeOver != null) {
            notes.add(new Note(
                    old.get(0).name(),
                    String.format(
                            Locale.ROOT,
                            "Callers waited for %.1f s. The versions could not overlap throughout, because %s.",
                            longestWaitNanos / 1e9,
                            reasonToTakeOver)));
        }
        return notes;
    }

    /** Adds the notes to the failure of the update. */
    Rejection explain(Rejection failure, long longestWaitNanos) {
        Problem first = failure.first();
        var message = new StringBuilder(first.message());
        if (failedBesideOldVersion && first.code() == Problem.Code.CALLBACK_FAILED) {
            message.append(" It was starting beside the old version, which has not stopped.");
            if (SEEMS_TAKEN.matcher(first.message()).find()) {
                message.append(
                        " If the old version has that port or lock, call takeOver first, or let both use keepOpen with the same key.");
            }
        }
        all(longestWaitNanos).forEach(note -> message.append(' ').append(note.text()));
        List<Problem> problems = new ArrayList<>(failure.problems());
        problems.set(0, new Problem(first.mod(), first.code(), message.toString()));
        return new Rejection(problems);
    }
}
