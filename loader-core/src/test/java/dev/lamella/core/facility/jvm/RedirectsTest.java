package dev.lamella.core.facility.jvm;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.testkit.TestJar;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

class RedirectsTest extends InAHome {
    private final Redirects table = new Redirects();

    @Test
    void eachRowNamesAMethodOfTheJdkAndEachHookAnswersOne() {
        var matcher = new CallMatcher(table, getClass().getClassLoader());
        Set<String> answered = new HashSet<>();
        Set<Method> hooks = new HashSet<>();
        for (Redirect row : table.all()) {
            boolean ofJava21 = (row.owner() + row.name()).matches(".*(Builder|Virtual|PerTask).*");
            if (row.name().equals(Redirect.CONSTRUCTOR)
                    || (ofJava21 && Runtime.version().feature() < 21)) {
                continue;
            }
            List<CallMatcher.Match> matches = Stream.of(classNamed(row.owner()).getMethods())
                    .filter(method -> method.getName().equals(row.name()))
                    .map(method -> matcher.match(
                            Modifier.isStatic(method.getModifiers()) ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
                            row.owner(),
                            row.name(),
                            Type.getMethodDescriptor(method)))
                    .filter(Objects::nonNull)
                    .toList();
            assertThat(matches).as("%s", row).isNotEmpty();
            matches.forEach(match -> answered.add(row.name() + match.hook()));
            Stream.of(CallMatcher.hooks(row).getDeclaredMethods())
                    .filter(hook -> hook.getName().equals(row.name()) && Modifier.isPublic(hook.getModifiers()))
                    .forEach(hooks::add);
        }

        assertThat(hooks)
                .isNotEmpty()
                .allMatch(hook -> answered.contains(hook.getName() + Type.getMethodDescriptor(hook)));
    }

    private static Class<?> classNamed(String internalName) {
        return assertDoesNotThrow(() -> Class.forName(internalName.replace('/', '.')));
    }

    /** The JVM verifies each class of these libraries that has been changed, as it links the class. */
    @ParameterizedTest
    @ValueSource(strings = {"groovy", "h2", "guava", "kotlin-stdlib", "log4j-core", "netty-common", "log4j"})
    void fewClassesOfALibraryChangeAndEachStaysValid(String name) throws Exception {
        Path library = Path.of("target/test-libraries", name + ".jar");
        home.add(mod("a").plain().libs(library));
        start();
        var loader = (ModClassLoader) lamella.mods().find("a").orElseThrow().classLoader();
        ModContent content = loader.layer().snapshot().libs().get(0);
        int changed = 0;

        for (String file : content.classFiles()) {
            byte[] bytes = content.read(file);
            boolean changes = ClassRewriter.rewrite(bytes, new CallMatcher(table, loader)) != bytes;
            assertThat(table.mayApplyTo(bytes) || !changes)
                    .as("the quick look at %s", file)
                    .isTrue();
            if (changes) {
                changed++;
                Throwable failure = catchThrowable(
                        () -> Class.forName(file.replace(".class", "").replace('/', '.'), false, loader)
                                .getDeclaredMethods());
                assertThat(failure)
                        .as(file)
                        .satisfiesAnyOf(
                                none -> assertThat(none).isNull(),
                                absentLibrary -> assertThat(absentLibrary)
                                        .isInstanceOf(NoClassDefFoundError.class)
                                        .hasMessageNotContaining("dev/lamella"));
            }
        }

        assertThat(changed).isBetween(1, content.classFiles().size() / 10);
    }

    @Test
    void aDamagedClassIsLeftToTheJvm() {
        byte[] damaged = {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe, 0, 0, 0, 61, 0, 9, 99};
        home.add(mod("a").plain()
                .libs(home.jar("broken.jar", new TestJar().resource("b/Broken.class", damaged)))
                .command("work", "Class.forName(\"b.Broken\")"));
        start();

        assertThat(run("work")).startsWith("threw java.lang.ClassFormatError");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 null 2 | var count = new AtomicInteger(); var local = ThreadLocal.withInitial(count::incrementAndGet); var first = local.get(); local.set(null); var none = local.get(); local.remove(); return first + " " + none + " " + local.get();
            a! null a | var local = new InheritableThreadLocal<String>() { protected String childValue(String parent) { return parent + "!"; } }; var other = new InheritableThreadLocal<String>(); local.set("a"); var seen = new FutureTask<>(() -> local.get() + " " + other.get()); new Thread(seen).start(); return seen.get() + " " + local.get();
            1 1 2 null | var count = new AtomicInteger(); var value = new ClassValue<Integer>() { protected Integer computeValue(Class<?> type) { return type == int.class ? null : (Integer) count.incrementAndGet(); } }; String twice = value.get(Map.class) + " " + value.get(Map.class); value.remove(Map.class); return twice + " " + value.get(Map.class) + " " + value.get(int.class);
            own | class Own extends java.net.CookieManager { static String seen; public static void setDefault(java.net.CookieHandler handler) { seen = "own"; } } Own.setDefault(null); return Own.seen;
            named 7 | return new Thread(null, () -> {}, args.isEmpty() ? "named" : "other", 1L << 20, false).getName() + " " + 7L;
            true false | Runtime runtime = Runtime.getRuntime(); java.util.function.Consumer<Thread> add = runtime::addShutdownHook; java.util.function.BiPredicate<Runtime, Thread> remove = Runtime::removeShutdownHook; var hook = new Thread(); add.accept(hook); return remove.test(runtime, hook) + " " + remove.test(runtime, hook);
            1 false | var pool = Executors.newSingleThreadExecutor(); return pool.submit(() -> 1).get() + " " + (pool instanceof ThreadPoolExecutor);
            """)
    void redirectedCodeBehavesAsBefore(String expected, String java) {
        home.add(mod("a").command("work", "{ " + java + " }"));
        start();

        assertThat(run("work")).isEqualTo(expected);
    }
}
