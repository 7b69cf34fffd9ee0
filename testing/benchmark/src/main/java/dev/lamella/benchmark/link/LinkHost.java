package dev.lamella.benchmark.link;

import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import java.nio.file.Path;
import java.util.Arrays;

/** Starts the home of its first argument, runs the others as console lines, and prints the nanoseconds of each. */
public final class LinkHost {
    private LinkHost() {}

    public static void main(String[] args) {
        try (Lamella lamella = Lamella.at(Path.of(args[0])).start()) {
            for (String line : Arrays.asList(args).subList(1, args.length)) {
                long before = System.nanoTime();
                Reply reply = lamella.console(line);
                long nanos = System.nanoTime() - before;
                if (!reply.ok() || !reply.output().contains("user0")) {
                    throw new IllegalStateException("The dependents were not restarted: " + reply);
                }
                System.out.println("nanos " + nanos);
            }
        }
    }
}
