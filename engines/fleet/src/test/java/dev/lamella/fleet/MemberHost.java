package dev.lamella.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The process of one member. It calls the mod {@code shop} all the time, and answers each numbered command with one line. */
public final class MemberHost {
    private MemberHost() {}

    public static void main(String[] args) throws Exception {
        Lamella lamella = Lamella.at(Path.of(args[0])).open();
        lamella.start();
        var failures = new AtomicInteger();
        lamella.services().find(Supplier.class).ifPresent(shop -> new Thread(() -> call(shop, failures)).start());
        lamella.commands().register("failures", "Counts the calls that have failed", words -> failures.toString());
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] parts = line.split(" ", 2);
            new Thread(() -> answer(lamella, parts[0], parts[1])).start();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void call(Supplier<?> shop, AtomicInteger failures) {
        while (true) {
            try {
                Objects.requireNonNull(shop.get());
            } catch (RuntimeException e) {
                failures.incrementAndGet();
            }
            LockSupport.parkNanos(5_000_000);
        }
    }

    private static void answer(Lamella lamella, String number, String command) {
        var text = new StringBuilder();
        Reply reply = lamella.console(
                command,
                "a test",
                line -> text.append("progress: ").append(line).append('\n'));
        text.append(reply.ok() ? reply.output() : "");
        reply.problems().forEach(problem -> text.append("error: ").append(problem.message()));
        System.out.println(number + " " + text.toString().replace('\n', '\t'));
    }
}
