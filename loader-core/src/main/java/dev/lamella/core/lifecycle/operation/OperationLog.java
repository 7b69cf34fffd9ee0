package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.JdkTools;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Runs operations for one requester, and logs each under {@code lamella}: who asked, the versions and the outcome. */
public final class OperationLog {
    /** The work of an operation. */
    public interface Work {
        List<ModChange> run() throws Rejection;
    }

    private final String requester;
    private final Level ofFailure;
    private final Function<String, @Nullable ModStatus> statuses;

    /**
     * {@code requester} is a phrase such as {@code the console}. {@code statuses} returns what is known of a mod, or
     * {@code null}.
     */
    public OperationLog(String requester, Level ofFailure, Function<String, @Nullable ModStatus> statuses) {
        this.requester = requester;
        this.ofFailure = ofFailure;
        this.statuses = statuses;
    }

    /** Logs the operation as it would be typed: the verb, the arguments, which may be mods, and the options. */
    public Outcome run(String verb, List<?> arguments, String options, Work work) {
        List<String> words = arguments.stream().map(Object::toString).toList();
        String command = verb + " " + Text.words(words) + options;
        return JdkTools.mayBeRecording()
                ? OperationEvent.around(command, requester, () -> run(command, words, work))
                : run(command, words, work);
    }

    /** Runs work that changes nothing, and so is not logged. */
    public static Outcome unlogged(Work work) {
        try {
            return new Outcome(work.run(), List.of());
        } catch (Rejection e) {
            return new Outcome(List.of(), e.problems());
        }
    }

    private Outcome run(String command, List<String> words, Work work) {
        try {
            List<ModChange> changes = work.run();
            if (!changes.isEmpty()) {
                log(
                        Level.INFO,
                        command,
                        ": " + changes.stream().map(OperationLog::describe).collect(Collectors.joining(", ")));
            }
            return new Outcome(changes, List.of());
        } catch (Rejection e) {
            String problems = e.problems().stream().map(Problem::message).collect(Collectors.joining("\n"));
            log(ofFailure, command + versions(words, e.versions()), ", failed: " + problems);
            return new Outcome(List.of(), e.problems());
        } catch (RuntimeException | Error fault) {
            log(Level.ERROR, command + versions(words, List.of()), ", failed: " + ErrorText.describe(fault));
            throw fault;
        }
    }

    private void log(Level level, String command, String outcome) {
        InternalErrors.runOrLog(
                "logging",
                () -> Log.CORE.atLevel(level).log("{}, asked by {}{}", Text.printable(command), requester, outcome));
    }

    private String versions(List<String> mods, List<String> tried) {
        Stream<String> known = mods.stream()
                .map(statuses)
                .filter(Objects::nonNull)
                .flatMap(status -> status.manifest().stream())
                .map(Text::title);
        List<String> all = Stream.concat(known, tried.stream()).distinct().toList();
        return all.isEmpty() ? "" : " (" + String.join(", ", all) + ")";
    }

    private static String describe(ModChange change) {
        if (change instanceof ModChange.State state) {
            return describe(state.kind(), state.mod(), state.previous(), state.version());
        }
        if (change instanceof ModChange.Files files) {
            return describe(
                            files.action(),
                            files.mod(),
                            Objects.requireNonNullElse(files.previous(), ""),
                            files.version())
                    + files.kept().values().stream()
                            .map(file -> ", kept " + file)
                            .collect(Collectors.joining());
        }
        return ((ModChange.Warning) change).message();
    }

    private static String describe(Enum<?> kind, String mod, String previous, String version) {
        String versions = Stream.of(previous, version)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" -> "));
        return (Text.fold(kind.name()).replace('_', ' ') + " " + mod + " " + versions).strip();
    }
}
