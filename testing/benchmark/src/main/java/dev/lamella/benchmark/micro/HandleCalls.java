package dev.lamella.benchmark.micro;

import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One object of a real mod, called through its handle and through its interface. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method first.
public class HandleCalls {
    private LongUnaryOperator handle;
    private LongUnaryOperator direct;
    /** Beyond the cache of boxes, so that boxing it would show as an allocation. */
    long argument = 1_000_000;

    private Path work;
    private Lamella lamella;

    @Benchmark
    public long handleCall() {
        return handle.applyAsLong(argument);
    }

    @Benchmark
    public long directCall() {
        return direct.applyAsLong(argument);
    }

    @Setup
    public void start() throws IOException {
        work = Files.createTempDirectory("lamella-jmh");
        var home = new TestHome(work).add(TestMod.mod("adder").onEnable("""
                java.util.function.LongUnaryOperator service = number -> number + 1;
                mod.services().provide(java.util.function.LongUnaryOperator.class, service);
                mod.services().provide(AtomicReference.class, new AtomicReference<>(service));
                """));
        lamella = Lamella.at(home.dir()).start();
        handle = lamella.services().find(LongUnaryOperator.class).orElseThrow();
        if (!(lamella.services().find(AtomicReference.class).orElseThrow().get() instanceof LongUnaryOperator own)
                || own.getClass() == handle.getClass()) {
            throw new IllegalStateException("The look-up gave no handle");
        }
        direct = own;
    }

    @TearDown
    public void stop() {
        lamella.close();
        TestFiles.delete(work);
    }
}
