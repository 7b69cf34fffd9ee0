package dev.lamella.junit;

import dev.lamella.api.Leak;
import dev.lamella.api.LeakTrace;
import dev.lamella.api.Mods;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.api.Sender;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import dev.lamella.core.ModProject;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs the mod of the project that a test belongs to, from the classes that Maven or the IDE has just compiled, beside the mods
 * that it needs. Each test gets a new runtime in a temporary home.
 *
 * <pre>{@code
 * @RegisterExtension
 * final LamellaExtension mod = new LamellaExtension();
 * }</pre>
 *
 * <p>The runtime starts when a test first needs it, and fails the test if a mod does not start. What is set up where the
 * extension is made holds for each test, and what a test sets up before the start holds for that test.
 */
public final class LamellaExtension implements BeforeEachCallback, AfterEachCallback {
    /** How long the unloaded code's background work gets to end. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(5);

    private final List<Consumer<TestRuntime>> forEachTest = new ArrayList<>();
    private final @Nullable Path project;
    private @Nullable TestRuntime current;

    /** For the project that has the test's class. */
    public LamellaExtension() {
        project = null;
    }

    /** For another project, where tests have a module of their own. */
    public LamellaExtension(Path project) {
        this.project = project.toAbsolutePath();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        var runtime = new TestRuntime(
                project != null
                        ? project
                        : ModProject.of(context.getRequiredTestClass()).dir());
        current = runtime;
        forEachTest.forEach(step -> step.accept(runtime));
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        TestRuntime runtime = current;
        current = null;
        if (runtime != null) {
            runtime.close();
        }
    }

    /** Installs more mods than the project's description names: jars, zips, mods' folders or projects, relative to this project. */
    public LamellaExtension beside(String... mods) {
        return setUp(runtime -> Stream.of(mods)
                .forEach(mod ->
                        runtime.neighbours.add(runtime.project.resolve(mod).normalize())));
    }

    /** Gives the mod this {@code config.json}. */
    public LamellaExtension settings(String json) {
        return setUp(runtime -> runtime.settings = json);
    }

    /**
     * Offers a service ahead of every mod's own of that interface. The interface may be any mod's: records, enums, interfaces and
     * collections of these are carried between the test's classes and the mod's.
     */
    public <T> LamellaExtension fake(Class<T> type, T service) {
        requireInterface(type);
        return setUp(runtime -> runtime.fakes.add(type, service));
    }

    /** Makes any choice that a host could, such as the platform or the packages that it shares. */
    public LamellaExtension configure(Consumer<? super LamellaBuilder> choices) {
        return setUp(runtime -> runtime.choices.add(choices));
    }

    private LamellaExtension setUp(Consumer<TestRuntime> step) {
        if (current == null) {
            forEachTest.add(step);
        } else if (current.hasStarted()) {
            throw new IllegalStateException("The mod is running already. Set it up before the first command.");
        } else {
            step.accept(current);
        }
        return this;
    }

    /** This test's home, without starting the runtime. The mod's folder will be {@code mods/NAME}. */
    public Path home() {
        return runtime().home;
    }

    /** The runtime. */
    public Lamella lamella() {
        return runtime().lamella();
    }

    /** Runs a line as the console, fails the test unless that succeeds, and returns the output. */
    public String run(String line) {
        return output(line, lamella().console(line));
    }

    /** As {@link #run(String)}, for a sender such as a {@link TestSender}. */
    public String run(Sender sender, String line) {
        return output(line, lamella().commands().execute(sender, line));
    }

    /** Runs a line as the console, fails the test if that succeeds, and returns the first problem. */
    public Problem refusal(String line) {
        return problem(line, lamella().console(line));
    }

    /** As {@link #refusal(String)}, for a sender. */
    public Problem refusal(Sender sender, String line) {
        return problem(line, lamella().commands().execute(sender, line));
    }

    private static String output(String line, Reply reply) {
        if (!reply.ok()) {
            throw new AssertionError(line + " failed:\n" + TestRuntime.describe(reply.problems()));
        }
        return reply.output();
    }

    private static Problem problem(String line, Reply reply) {
        if (reply.ok()) {
            throw new AssertionError(line + " was to be refused, but answered: " + reply.output());
        }
        return reply.problems().get(0);
    }

    /** The first service of an interface that the mod can see, as the test's type. It follows reloads, and holds no mod in memory. */
    public <T> T service(Class<T> type) {
        requireInterface(type);
        TestRuntime runtime = runtime();
        ClassLoader test =
                Objects.requireNonNullElse(type.getClassLoader(), getClass().getClassLoader());
        find(runtime, test, type);
        return type.cast(Proxy.newProxyInstance(test, new Class<?>[] {type}, (proxy, method, args) -> {
            Found found = find(runtime, test, type);
            return found.bridge().call(found.service(), found.type(), method, args);
        }));
    }

    private record Found(ClassBridge bridge, Class<?> type, Object service) {}

    private static Found find(TestRuntime runtime, ClassLoader test, Class<?> type) {
        Lamella lamella = runtime.lamella();
        var bridge = new ClassBridge(
                test, lamella.mods().find(runtime.name()).orElseThrow().classLoader());
        Class<?> theirs = bridge.counterpart(type)
                .orElseThrow(() -> new AssertionError(runtime.name() + " cannot see " + type.getName() + "."));
        return new Found(
                bridge,
                theirs,
                lamella.services()
                        .find(theirs)
                        .orElseThrow(() -> new AssertionError("No mod provides " + type.getName() + ".")));
    }

    private static void requireInterface(Class<?> type) {
        if (!type.isInterface()) {
            throw new IllegalArgumentException(
                    type.getName() + " is no interface, and a test and a mod cannot share a class.");
        }
    }

    /**
     * Reloads the mod, and fails the test unless it runs again and all its old code is collected. The failure tells what holds that
     * code. Call it after the mod has done its work, which is when it leaves things behind.
     */
    public void assertReloadsCleanly() {
        Mods mods = lamella().mods();
        String name = runtime().name();
        List<Problem> problems = mods.reload(name).join().problems();
        if (!problems.isEmpty()) {
            throw new AssertionError(name + " does not survive a reload:\n" + TestRuntime.describe(problems));
        }
        // Each look collects garbage several times, with pauses.
        for (long start = System.nanoTime(); !mods.leaks().isEmpty(); ) {
            if (System.nanoTime() - start > WIND_DOWN.toNanos()) {
                requireNoTrace(name, mods);
                return;
            }
        }
    }

    /** Code that only a soft reference holds goes when memory is needed, and is no leak. */
    private static void requireNoTrace(String name, Mods mods) {
        String heading = "Old code stays in memory after a reload of " + name + ":\n";
        try {
            List<String> leaks = mods.traceLeaks().stream()
                    .filter(leak -> leak.strength() != LeakTrace.Strength.SOFT)
                    .map(LeakTrace::message)
                    .toList();
            if (!leaks.isEmpty()) {
                throw new AssertionError(heading + String.join("\n", leaks));
            }
        } catch (IOException noDump) {
            throw new AssertionError(
                    heading + mods.leaks().stream().map(Leak::message).collect(Collectors.joining("\n")), noDump);
        }
    }

    private TestRuntime runtime() {
        if (current == null) {
            throw new IllegalStateException("No test is running. Mark the extension's field with @RegisterExtension.");
        }
        return current;
    }
}
