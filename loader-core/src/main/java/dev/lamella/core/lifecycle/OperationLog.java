package dev.lamella.core.lifecycle;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Logs each operation under {@code lamella}, with who asked for it, the versions of its mods and how it ended. */
public final class OperationLog {
    /**
     * An operation as somebody has asked for it.
     *
     * @param requester such as {@code the console}
     * @param command as it would be typed, such as {@code reload shop}
     * @param mods the mods that it names
     */
    public record Request(String requester, String command, List<String> mods) {
        /** A request whose arguments are mods. */
        public static Request of(String requester, String verb, List<String> mods, boolean cascade) {
            return new Request(requester, verb + " " + Text.words(mods) + (cascade ? " --cascade" : ""), mods);
        }
    }

    private OperationLog() {}

    /** Runs an operation on a stopped home and logs it. A failure is no warning there: nothing runs that it could concern. */
    public static String runStopped(Request request, Operation operation) throws Rejection {
        return run(request, name -> null, Level.INFO, operation);
    }

    /** Runs an operation and logs it. {@code statuses} gives what is known of a mod by its name, or {@code null}. */
    static String run(
            Request request, Function<String, @Nullable ModStatus> statuses, Level ofFailure, Operation operation)
            throws Rejection {
        Set<String> versions = new LinkedHashSet<>();
        addVersions(request, statuses, versions);
        try {
            String outcome = operation.run();
            addVersions(request, statuses, versions);
            Faults.survive("logging", () -> Log.CORE.info("{}: {}", heading(request, versions), outcome));
            return outcome;
        } catch (Rejection e) {
            versions.addAll(e.versions());
            String problems = e.problems().stream().map(Problem::message).collect(Collectors.joining("\n"));
            Faults.survive(
                    "logging",
                    () -> Log.CORE.atLevel(ofFailure).log("{}, failed: {}", heading(request, versions), problems));
            throw e;
        } catch (RuntimeException | Error fault) {
            Faults.survive(
                    "logging",
                    () -> Log.CORE.error("{}, failed: {}", heading(request, versions), ErrorText.describe(fault)));
            throw fault;
        }
    }

    private static void addVersions(
            Request request, Function<String, @Nullable ModStatus> statuses, Set<String> versions) {
        for (String mod : request.mods()) {
            ModStatus status = statuses.apply(mod);
            if (status != null && status.manifest().isPresent()) {
                versions.add(Text.title(status.manifest().get()));
            }
        }
    }

    private static String heading(Request request, Set<String> versions) {
        return Text.printable(request.command() + (versions.isEmpty() ? "" : " (" + String.join(", ", versions) + ")")
                + ", asked by " + request.requester());
    }
}
