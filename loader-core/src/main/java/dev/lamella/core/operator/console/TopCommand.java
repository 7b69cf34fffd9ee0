package dev.lamella.core.operator.console;

import dev.lamella.api.ModUsage;
import dev.lamella.api.Mods;
import dev.lamella.api.Reply;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Table;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Implements the {@code top} command. */
final class TopCommand {
    private static final int MOST_SECONDS = 60;

    private TopCommand() {}

    static Reply reply(Mods mods, int seconds) throws BadInput {
        if (seconds < 1 || seconds > MOST_SECONDS) {
            throw new BadInput("top watches for 1 to " + MOST_SECONDS + " seconds, not for " + seconds + ".");
        }
        long start = System.nanoTime();
        Duration cpuBefore = processCpu();
        List<ModUsage> usage = mods.usage(Duration.ofSeconds(seconds));
        double process =
                100.0 * (double) processCpu().minus(cpuBefore).toNanos() / (double) (System.nanoTime() - start);
        var table = new Table().row("MOD", "CPU", "ALLOCATES", "THREADS", "CLASSES", "CALLS", "ERRORS", "SLOWEST CALL");
        for (ModUsage mod : usage) {
            table.row(
                    mod.mod(),
                    format("%.1f%%", mod.cpuPercent()),
                    format("%.1f MB/s", (double) mod.allocatedBytesPerSecond() / 1e6),
                    String.valueOf(mod.threads()),
                    String.valueOf(mod.classes()),
                    String.valueOf(mod.callsInProgress()),
                    String.valueOf(mod.errors()),
                    slowestCall(mod));
        }
        String total = format(
                "The whole process used %.0f%% of %d%%, with the JVM's compiler and collector.",
                process, 100 * Runtime.getRuntime().availableProcessors());
        return new Reply(
                List.of(),
                (usage.isEmpty() ? "No mod is loaded." : table.text()) + "\n" + total,
                Map.of("usage", usage.stream().map(mod -> data(mod, mods)).toList()));
    }

    private static Duration processCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private static String slowestCall(ModUsage mod) {
        return (mod.slowestCallMillis() == 0 ? "" : format("%.1f ms", mod.slowestCallMillis()))
                + (mod.slowestCallPlace().isEmpty() ? "" : " at " + mod.slowestCallPlace());
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is Error Prone's, on which nothing here depends.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static Map<String, Object> data(ModUsage mod, Mods mods) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("mod", mod.mod());
        data.put(
                "version",
                mods.find(mod.mod())
                        .flatMap(load -> load.manifest().version())
                        .map(Object::toString)
                        .orElse(""));
        data.put("cpuPercent", mod.cpuPercent());
        data.put("allocatedBytesPerSecond", mod.allocatedBytesPerSecond());
        data.put("threads", mod.threads());
        data.put("classes", mod.classes());
        data.put("callsInProgress", mod.callsInProgress());
        data.put("errors", mod.errors());
        data.put("slowestCallMillis", mod.slowestCallMillis());
        data.put("slowestCallPlace", mod.slowestCallPlace());
        return data;
    }
}
