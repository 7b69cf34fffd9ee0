package dev.lamella.core.facility.service;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServicesTest extends InAHome {
    private static final String TAX = "m.bank.api.Api.Tax";

    @BeforeEach
    void addBank() {
        home.add(mod("bank")
                .api("public interface Tax { int rate(); }")
                .command("rates", "mod.services().all(" + TAX + ".class).stream().map(tax -> tax.rate()).toList()")
                .onLoad("mod.services().watch(" + TAX
                        + ".class, tax -> trace(tax.rate() + \":added\"), tax -> trace(tax.rate() + \":removed\"));"));
    }

    private static TestMod declaring(String name, String body) {
        return mod(name)
                .needs("bank")
                .module("provides " + TAX + " with m." + name + ".Flat;")
                .type("Flat", "public class Flat implements " + TAX + " { " + body + " }");
    }

    @Test
    void servicesComeAndGoWithTheirModsInLoadOrder() {
        home.add(
                mod("coded").needs("bank").onEnable("mod.services().provide(" + TAX + ".class, () -> 1);"),
                declaring("declared", "public int rate() { return 2; }"));
        start();
        assertThat(run("rates")).isEqualTo("[1, 2]");
        run("disable coded");
        assertThat(run("rates")).isEqualTo("[2]");
        run("enable coded");
        run("reload coded");
        assertThat(run("rates")).isEqualTo("[1, 2]");
        WeakReference<ClassLoader> declared = loaderOf("declared");
        home.trace();
        run("unload declared");
        assertThat(home.trace()).containsExactly("2:removed", "declared:disable", "declared:unload");
        awaitCollected(declared);
    }

    @Test
    void aWatchHearsOfEachServiceOnceEachWay() {
        home.add(
                mod("early")
                        .wants("bank")
                        .onEnable(
                                "var it = mod.services().provide(" + TAX
                                        + ".class, () -> 1); command(mod, \"withdraw\", args -> { it.close(); it.close(); return 0; });"));
        home.add(mod("failing").needs("bank").onEnable("mod.services().provide(" + TAX + ".class, () -> 9);" + BOOM));
        start();
        run("withdraw");
        run("disable bank --cascade");
        run("enable early");
        run("enable bank");
        assertThat(home.trace("added", "removed")).containsExactly("1:added", "1:removed", "1:added");
    }

    @Test
    void aDeclaredServiceIsMadeOnFirstUseAndPassedOverIfThatFails() {
        home.add(mod("bank")
                .api("public interface Tax { int rate(); }")
                .command("rates", "mod.services().all(" + TAX + ".class).size()"));
        home.add(
                declaring("good", "{ Entry.trace(\"good:made\"); } public int rate() { return 2; }"),
                declaring("bad", "{ if (true) " + BOOM + " } public int rate() { return 3; }"));
        start();
        assertThat(home.trace("made")).isEmpty();
        assertThat(List.of(run("rates"), run("rates"))).containsExactly("1", "1");
        assertThat(home.trace("made")).hasSize(1);
        assertThat(log)
                .filteredOn(line -> line.startsWith("mod.bad"))
                .singleElement()
                .asString()
                .contains("m.bad.Flat", "boom");
    }

    @Test
    void onlyTheModItselfFindsItsServiceBeforeItIsEnabled() {
        home.add(mod("a").onEnable("""
                mod.services().provide(String.class, "mine");
                trace(mod.services().find(String.class) + ":found");
                trace(CompletableFuture.supplyAsync(() -> mod.services().find(String.class)).join() + ":found");"""));
        start();
        assertThat(home.trace("found")).containsExactly("Optional[mine]:found", "Optional.empty:found");
        assertThat(lamella.services().find(String.class)).contains("mine");
    }

    @Test
    void aWatchThatHangsIsItsOwnModsFaultAndTheOthersStillHear() {
        timeout(1);
        String watch =
                "mod.services().watch(Runnable.class, added -> { %s }, removed -> trace(mod.name() + \":removed\"));";
        home.add(
                mod("a-stuck").onEnable(watch.formatted(hang("never"))),
                mod("b-fine").onEnable(watch.formatted("trace(\"b-fine:added\");")),
                mod("provider").onEnable("mod.services().provide(Runnable.class, () -> {});"));
        start();
        run("disable provider");
        assertThat(home.trace("added", "removed")).containsExactly("b-fine:added", "b-fine:removed");
        assertThat(log)
                .filteredOn(line -> line.contains("did not finish"))
                .singleElement()
                .asString()
                .startsWith("mod.a-stuck a-stuck did not finish its watch of java.lang.Runnable");
    }

    @Test
    void soIsOneThatHangsWhileAnotherModIsGettingReady() {
        timeout(1);
        home.add(
                mod("a-stuck")
                        .onEnable("mod.services().watch(Runnable.class, added -> { " + hang("never")
                                + " }, removed -> {});"),
                mod("b-fine")
                        .onEnable(
                                "mod.services().watch(Runnable.class, added -> trace(\"b-fine:added\"), removed -> {});"),
                mod("provider").onReady("mod.services().provide(Runnable.class, () -> {});"));
        start();
        assertThat(home.trace("added")).containsExactly("b-fine:added");
        awaitLogged("onReady, which was held up by a call into a-stuck");
    }
}
