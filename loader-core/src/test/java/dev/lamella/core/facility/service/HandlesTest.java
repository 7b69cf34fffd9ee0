package dev.lamella.core.facility.service;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unchecked")
class HandlesTest extends InAHome {
    private static final String SUPPLIER = "java.util.function.Supplier";

    private static TestMod providing(String name, String... answers) {
        return mod(name)
                .onEnable(Arrays.stream(answers)
                        .map(answer -> "mod.services().provide(" + SUPPLIER + ".class, () -> \"" + answer + "\");")
                        .collect(Collectors.joining()));
    }

    private List<Supplier<Object>> suppliers() {
        return lamella.services().all(Supplier.class).stream()
                .map(supplier -> (Supplier<Object>) supplier)
                .toList();
    }

    @Test
    void aKeptHandleFollowsItsPlaceAcrossReloadsAndHoldsNoOldCode() {
        home.add(providing("a", "first 1", "second 1"));
        start();
        List<Supplier<Object>> kept = suppliers();
        assertThat(kept).extracting(Supplier::get).containsExactly("first 1", "second 1");
        var old = loaderOf("a");

        home.add(providing("a", "first 2", "second 2"));
        run("reload a");
        assertThat(kept).isEqualTo(suppliers()).extracting(Supplier::get).containsExactly("first 2", "second 2");
        awaitCollected(old);

        home.add(providing("a", "first 3"));
        run("reload a");
        assertThatThrownBy(kept.get(0)::get).isInstanceOf(ServiceUnavailableException.class);
        assertThatThrownBy(kept.get(1)::get)
                .isInstanceOf(ServiceUnavailableException.class)
                .hasMessageStartingWith("The service " + SUPPLIER + " is unavailable: a no longer provides it");
    }

    @Test
    void aHandleThrowsWhileItsModIsAwayAndWorksWhenItIsBack() {
        home.add(mod("bank").onLoad("mod.services().provide(" + SUPPLIER + ".class, () -> 1);"));
        start();
        Supplier<Object> kept = suppliers().get(0);
        for (List<String> away : List.of(List.of("disable", "enable"), List.of("unload", "load"))) {
            run(away.get(0) + " bank");
            assertThatThrownBy(kept::get)
                    .isInstanceOfSatisfying(
                            ServiceUnavailableException.class,
                            e -> assertThat(e.mod()).isEqualTo("bank"));
            assertThat(kept).hasToString(SUPPLIER + " of bank");
            run(away.get(1) + " bank");
            assertThat(kept.get()).isEqualTo(1);
        }
    }

    @Test
    void everyKindOfArgumentResultAndExceptionPassesUnchanged() {
        home.add(mod("a").api("""
                                interface Base { Object name(); }
                                public interface Wide extends Base, CharSequence {
                                    String name();
                                    double sum(byte b, long l, float f, double d, char c, int[] more);
                                    void fail(Exception e) throws Exception;
                                    ClassLoader context();
                                    default String overridden() { return "default"; }
                                    static int helper() { return 1; }
                                    default int length() { return 0; }
                                    default char charAt(int i) { return 'x'; }
                                    default CharSequence subSequence(int from, int to) { return this; }
                                }""").onEnable("""
                                mod.services().provide(m.a.api.Api.Wide.class, new m.a.api.Api.Wide() {
                                    public String name() { return "wide"; }
                                    public double sum(byte b, long l, float f, double d, char c, int[] more) { return b + l + f + d + c + more[0]; }
                                    public void fail(Exception e) throws Exception { throw e; }
                                    public ClassLoader context() { return Thread.currentThread().getContextClassLoader(); }
                                    public String overridden() { return "overridden"; }
                                    public String toString() { return "text"; }
                                });"""), mod("b").needs("a").command("try", """
                        ((Callable<Object>) () -> {
                            var wide = mod.services().find(m.a.api.Api.Wide.class).get();
                            Exception thrown = new java.io.IOException(), caught = null;
                            try { wide.fail(thrown); } catch (java.io.IOException e) { caught = e; }
                            return List.of(wide.name(), wide.sum((byte) 1, 2, 3, 4, 'A', new int[] {5}), caught == thrown,
                                wide.context() == m.a.api.Api.class.getClassLoader(),
                                Thread.currentThread().getContextClassLoader() == mod.classLoader(),
                                wide.overridden(), wide.toString());
                        }).call()"""));
        start();
        assertThat(run("try")).isEqualTo("[wide, 80.0, true, true, true, overridden, text]");
        var old = loaderOf("a");
        run("reload a");
        awaitCollected(old);
    }

    @Test
    void onlyAPublicInterfaceThatIsNotSealedGetsAHandle() {
        home.add(mod("a").members("""
                        public interface Unexported {} interface Hidden {} public sealed interface Sealed permits Service {}
                        public static final class Service implements Unexported, Hidden, Sealed {}
                        static <T> boolean isPlain(ModContext mod, Class<T> type, T service) {
                            mod.services().provide(type, service);
                            return mod.services().find(type).get() == service;
                        }""").command("plain", """
                        List.of(isPlain(mod, Unexported.class, new Service()), isPlain(mod, Hidden.class, new Service()),
                            isPlain(mod, Sealed.class, new Service()), isPlain(mod, Service.class, new Service()))"""));
        start();
        assertThat(run("plain")).isEqualTo("[false, true, true, true]");
    }

    @Test
    void aDisableWaitsForACallThroughAHandle() throws Exception {
        home.add(mod("db")
                .onEnable("mod.own((AutoCloseable) () -> trace(\"db:closed\"));"
                        + "mod.services().provide(Runnable.class, () -> { trace(\"db:debit\"); " + hang("go")
                        + " trace(\"db:credit\"); });"));
        start();
        var call = CompletableFuture.runAsync(
                lamella.services().find(Runnable.class).orElseThrow());
        awaitTraced("db:debit");
        var unloading = lamella.mods().unload("db");
        eventually(() -> assertThat(states()).isEqualTo("db=disabled"));
        release("go");
        call.get();
        unloading.get();
        assertThat(home.trace("credit", "disable", "closed")).containsExactly("db:credit", "db:disable", "db:closed");
    }

    @Test
    void servicesAreOrderedAsListenersAre() {
        home.add(
                providing("a", "a"),
                mod("b").onEnable("mod.services().provide(" + SUPPLIER + ".class, () -> \"last\", Priority.LAST);"
                        + "mod.services().provide(" + SUPPLIER + ".class, () -> \"early\", Priority.EARLY);"));
        start();
        lamella.services().provide(Supplier.class, () -> "host");
        assertThat(suppliers()).extracting(Supplier::get).containsExactly("early", "host", "a", "last");
    }

    @Test
    void aWatcherHearsAReloadAndCanCallTheServiceThatLeaves() {
        home.add(providing("a", "one"));
        start();
        List<String> heard = new ArrayList<>();
        lamella.services()
                .watch(Supplier.class, added -> heard.add("+" + added.get()), gone -> heard.add("-" + gone.get()));
        home.add(providing("a", "two"));
        run("reload a");
        lamella.services().provide(Supplier.class, () -> "host").close();
        assertThat(heard).containsExactly("+one", "-one", "+two", "+host", "-host");
    }
}
