package dev.lamella.core.facility.service;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Problem.Code;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** No update makes a look-up partial, or points a handle at another service. */
class CompleteAnswersTest extends InAHome {
    private static final String SUPPLIER = "java.util.function.Supplier";

    /** {@code name:x} is a named lambda, a capital letter begins a class, and the rest are lambdas. */
    private static TestMod pay(String... services) {
        var code = new StringBuilder();
        var classes = new StringBuilder();
        for (String service : services) {
            String word = service.replace("name:", "");
            boolean isClass = Character.isUpperCase(word.charAt(0));
            if (isClass) {
                classes.append("record %s() implements %s<String> { public String get() { return \"%1$s\"; } }"
                        .formatted(word, SUPPLIER));
            }
            code.append("mod.services().provide(%s%s.class, %s);"
                    .formatted(
                            word.equals(service) ? "" : "\"" + word + "\", ",
                            SUPPLIER,
                            isClass ? "new " + word + "()" : "() -> \"" + word + "\""));
        }
        return mod("pay").members(classes.toString()).onEnable(code.toString());
    }

    private Supplier<?> handle(int index) {
        return lamella.services().all(Supplier.class).get(index);
    }

    @Test
    void aHandleFollowsANameOrAClassAndOtherwiseThrows() {
        home.add(pay("name:card", "Cash", "cheque"));
        start();
        List<Supplier<?>> kept = List.of(handle(0), handle(1), handle(2));
        home.add(pay("voucher", "cheque", "Cash", "name:card"));
        run("reload pay");
        assertThat(kept.get(0).get()).isEqualTo("card");
        assertThat(kept.get(1).get()).isEqualTo("Cash");
        assertThatThrownBy(kept.get(2)::get).isInstanceOf(ServiceUnavailableException.class);
        assertThat(handle(2)).isSameAs(kept.get(1));
    }

    @Test
    void aRollBackGivesTheOldCodeItsHandles() {
        home.add(pay("card", "cash"), mod("user").needs("pay").onEnable("""
                if (mod.services().all(java.util.function.Supplier.class).size() > 2) throw new Error();"""));
        start();
        Supplier<?> cash = handle(1);
        home.add(pay("voucher", "card", "cash"));
        refused("reload pay", Code.CALLBACK_FAILED);
        assertThat(cash.get()).isEqualTo("cash");
    }

    @Test
    void theThreadsOfARestartingModNeverMissASibling() {
        String stage =
                "mod.services().provide(Runnable.class, () -> {}); mod.events().on(int[].class, heard -> heard[0]++);";
        home.add(
                mod("base"),
                mod("a-stage").needs("base").onEnable(stage),
                mod("front")
                        .needs("base")
                        .members("static volatile boolean stop; static Thread thread;")
                        .onEnable("""
                                thread = new Thread(() -> {
                                    while (!stop) {
                                        try {
                                            int found = mod.services().all(Runnable.class).size();
                                            int heard = mod.events().publish(new int[1])[0];
                                            if (System.getProperty("answers.count") != null && found + heard != 4) trace("partial");
                                        } catch (dev.lamella.api.ServiceUnavailableException e) {}
                                    }
                                });
                                if (System.getProperty("answers.count") != null) thread.start();""")
                        .onReady("if (thread.getState() == Thread.State.NEW) thread.start();")
                        .onDisable("stop = true; thread.join();"),
                mod("z-stage").needs("base").onEnable(stage));
        start();
        System.setProperty("answers.count", "");
        try {
            for (int i = 0; i < 30; i++) {
                run("reload base");
            }
        } finally {
            System.clearProperty("answers.count");
        }
        assertThat(home.trace()).doesNotContain("partial");
    }

    @Test
    void aStackOverflowLeavesNoCallOpen() {
        home.add(
                mod("a").onEnable(
                                "mod.services().provide(Runnable.class, () -> mod.services().find(Runnable.class).get().run());"));
        timeout(5);
        start();
        Runnable endless = lamella.services().find(Runnable.class).orElseThrow();
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        for (int depth = 0; depth < 40; depth++) {
            int frames = depth;
            assertThatThrownBy(() -> deeper(frames, endless)).isInstanceOf(StackOverflowError.class);
        }
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(own);
        var old = loaderOf("a");
        run("reload a");
        assertThat(log).noneMatch(line -> line.contains("is disabled without it"));
        awaitCollected(old);
    }

    private static void deeper(int frames, Runnable call) {
        if (frames == 0) {
            call.run();
        } else {
            deeper(frames - 1, call);
        }
    }
}
