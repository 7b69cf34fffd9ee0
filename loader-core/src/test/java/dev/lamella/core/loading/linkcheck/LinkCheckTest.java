package dev.lamella.core.loading.linkcheck;

import static dev.lamella.api.Problem.Code.BROKEN_LINK;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which operations check links, which code they look at, and what they say. */
class LinkCheckTest extends InAHome {
    private static final String PAY = "m.economy.api.Api.pay(\"me\")";

    private static TestMod economy1() {
        return mod("economy").api("public static long pay(String to) { return 1; }");
    }

    private static TestMod economy2() {
        return mod("economy").version("2.0.0").api("public static int pay(String to) { return 2; }");
    }

    private static TestMod shop() {
        return mod("shop")
                .needs("economy")
                .type("Shop", "class Shop { static long buy() { return " + PAY + "; } }")
                .command("buy", "Shop.buy()");
    }

    private Path library(String className, String source, Path... against) {
        return home.jar(
                className + ".jar", new TestJar().source(className, source).against(List.of(against)));
    }

    private static String quoted(Path path) {
        return "'" + path + "'";
    }

    @Test
    void refusesAReloadBeforeAnythingStops() {
        home.add(economy1(), shop());
        start();
        home.add(economy2()).trace();
        assertThat(lamella.console("reload economy").problems())
                .containsExactly(new Problem(
                        "shop",
                        BROKEN_LINK,
                        "shop calls long Api.pay(String), which economy 2.0.0 no longer has (from Shop.buy). "
                                + "Update shop too in the same command, or add --force."));
        assertThat(home.trace()).isEmpty();
        assertThat(run("buy")).isEqualTo("1");

        home.add(shop());
        run("reload economy shop");
        assertThat(run("buy")).isEqualTo("2");
    }

    @Test
    void aLinkThatIsAlreadyBrokenRefusesNothing() {
        home.add(economy1(), shop());
        start();
        home.add(economy2());
        run("reload economy --force");
        awaitLogged("reload economy --force");
        assertThat(run("buy")).contains("NoSuchMethodError");
        run("reload economy");
        run("reload shop");
    }

    @Test
    void aStartDoesNotCheckButCheckAndLoadDo() {
        home.add(economy1(), shop(), economy2());
        checked("shop").isRefused(BROKEN_LINK).mentioning("which economy 2.0.0 does not have");
        start();
        assertThat(states()).isEqualTo("economy=enabled shop=enabled");
        run("unload shop");
        refused("load shop", BROKEN_LINK).mentioning("which economy 2.0.0 does not have", "--force");
        run("load shop --force");
    }

    @Test
    void installAndRollbackCheckInARunningHome() {
        Path first = home.build(economy1());
        home.add(shop());
        Path second = home.build(economy2());
        assertThat(builder().offline(List.of("install", first.toString())).problems())
                .isEmpty();
        start();
        refused("install " + quoted(second), BROKEN_LINK).mentioning("no longer has");
        assertThat(builder().check().problems()).isEmpty();
        run("install --force " + quoted(second));
        run("install " + quoted(home.build(shop().version("2.0.0"))));
        refused("rollback economy", BROKEN_LINK).mentioning("int Api.pay(String)");
        run("rollback economy --force");
    }

    @Test
    void installAndRollbackCheckInAStoppedHome() {
        home.add(economy1(), shop());
        String second = home.build(economy2()).toString();
        assertOutcome(builder().offline(List.of("install", second))).isRefused(BROKEN_LINK);
        assertThat(builder().offline(List.of("install", second, "--force")).problems())
                .isEmpty();
        home.add(shop());
        assertOutcome(builder().offline(List.of("rollback", "economy"))).isRefused(BROKEN_LINK);
        assertThat(builder().offline(List.of("rollback", "economy", "--force")).problems())
                .isEmpty();
    }

    @Test
    void anAbsentOptionalModBreaksNoLink() {
        home.build(economy1());
        home.add(mod("shop").wants("economy").command("buy", PAY).type("My", "class My extends m.economy.api.Api {}"));
        assertThat(builder().check().problems()).isEmpty();
        start();
        run("reload shop");
    }

    @Test
    void anOptionalModThatIsLostBreaksNoLink() {
        home.add(economy1(), mod("shop").wants("economy").command("buy", PAY));
        start();
        home.add(mod("shop").wants("economy@>=2.0.0").command("buy", PAY));
        run("reload shop");
        assertThat(run("buy")).contains("NoClassDefFoundError");
    }

    @Test
    void aModLoadsWithoutAnOptionalOneThatIsBroken() {
        start();
        home.add(
                economy1(),
                shop().with("passive", true),
                economy2(),
                mod("mall").wants("shop"));
        run("load mall");
        assertThat(states()).contains("mall=enabled", "shop=failed");
    }

    @Test
    void codeInLibCountsButNotItsOwnOptionalDependencies() {
        home.add(economy1());
        Path optional = library("extra.Extra", "public class Extra {}");
        Path till = library(
                "till.Till",
                "public class Till { Object extra = new extra.Extra(); long ring() { return " + PAY + "; } }",
                optional,
                home.file("mods/economy/mod.jar"));
        home.add(mod("shop").plain().needs("economy").libs(till), economy1().libs(optional));
        assertThat(builder().check().problems()).isEmpty();
        start();
        home.add(economy2());
        refused("reload economy", BROKEN_LINK).mentioning("from Till.ring");
    }

    @Test
    void aPackageThatIsNoLongerExported() {
        String vault = "public class Vault { public static int open() { return 1; } }";
        home.add(
                mod("economy").type("Vault", vault).module("exports m.economy to m.shop;"),
                mod("shop").needs("economy").command("open", "m.economy.Vault.open()"));
        assertThat(builder().check().problems()).isEmpty();
        start();
        home.add(mod("economy").type("Vault", vault));
        refused("reload economy", BROKEN_LINK).mentioning("uses m.economy.Vault", "does not export");
        checked("shop").isRefused(BROKEN_LINK);
        run("reload economy --force");
        assertThat(run("open")).contains("NoClassDefFoundError");
    }

    @Test
    void aPackageThatIsExportedToTheEntryButNotToLib() {
        String vault = "public class Vault { public static int open() { return 1; } }";
        home.add(mod("economy").type("Vault", vault).module("exports m.economy;"));
        Path till = library(
                "till.Till",
                "public class Till { public static int ring() { return m.economy.Vault.open(); } }",
                home.file("mods/economy/mod.jar"));
        home.add(mod("shop")
                .needs("economy")
                .libs(till)
                .module("requires till.Till;")
                .command("ring", "till.Till.ring()"));
        start();
        home.add(mod("economy").type("Vault", vault).module("exports m.economy to m.shop;"));
        refused("reload economy", BROKEN_LINK).mentioning("does not export", "Till.ring");
        run("reload economy --force");
        assertThat(run("ring")).contains("IllegalAccessError");
    }

    @Test
    void aPackageThatIsGoneAltogether() {
        Path coin = library("coins.Coin", "public class Coin {}");
        home.add(
                mod("economy").libs(coin).module("requires transitive coins.Coin;"),
                mod("shop").plain().needs("economy").command("mint", "new coins.Coin()"));
        start();
        TestFiles.delete(home.file("mods/economy/lib"));
        home.add(mod("economy").version("2.0.0"));
        refused("reload economy", BROKEN_LINK).mentioning("uses coins.Coin, which economy 2.0.0 no longer has");
    }

    @Test
    void aLibraryThatBothHaveACopyOf() {
        Path coin = library("coins.Coin", "public class Coin {}");
        String mint = "public static coins.Coin mint() { return new coins.Coin(); }";
        home.add(
                mod("economy")
                        .libs(coin)
                        .module("requires transitive coins.Coin;")
                        .api(mint),
                mod("shop")
                        .plain()
                        .needs("economy")
                        .libs(coin)
                        .command("mint", "m.economy.api.Api.mint().equals(new coins.Coin())"));
        start();
        assertThat(run("mint")).isEqualTo("false");
        home.add(mod("economy").libs(coin).module("requires coins.Coin;").api(mint));
        refused("reload economy", BROKEN_LINK).mentioning("another copy of coins.Coin");
        run("reload economy --force");
        assertThat(run("mint")).contains("LinkageError");
    }

    @Test
    void whatTheHostShares() throws Exception {
        Path newer =
                library("host.Door", "public class Door { public static void open() {} public static class Key {} }");
        Path older = library("host.Door", "public class Door { static { if (true) throw new Error(); } }");
        home.add(mod("a").plain().against(newer).members("void go() { host.Door.open(); new host.Door.Key(); }"));
        try (var loader = new URLClassLoader(new URL[] {older.toUri().toURL()})) {
            assertOutcome(builder()
                            .sharePackages("host", loader, "host")
                            .check()
                            .problems())
                    .mentioning("void Door.open(), which the host does not have", "uses host.Door$Key");
        }
    }

    @Test
    void theProblemsAreBounded() {
        List<String> methods =
                IntStream.range(0, 30).mapToObj(i -> "m" + i + "()").toList();
        home.add(mod("economy")
                .api(methods.stream()
                        .map(m -> "public static void " + m + " {}")
                        .collect(Collectors.joining())));
        String calls = methods.stream().map(m -> "m.economy.api.Api." + m + ";").collect(Collectors.joining());
        IntStream.range(0, 5)
                .forEach(i -> home.add(mod("shop" + i).needs("economy").onEnable(calls)));
        start();
        home.add(mod("economy"));
        List<Problem> problems = lamella.console("reload economy").problems();
        assertThat(problems).hasSize(20);
        assertThat(problems.get(0).message()).contains("one of 30 broken links");
    }

    @Test
    void aClassFileThatCannotBeReadIsPassedOver() {
        home.add(economy1(), shop().resource("m/shop/Junk.class", "no class"));
        start();
        run("reload shop");
        home.add(mod("economy").resource("m/economy/api/Api.class", "no class"));
        run("reload economy");
    }

    @Test
    void loadsNoClassOfAModAndHoldsNone() {
        home.add(economy1(), shop());
        start();
        var economy = loaderOf("economy");
        var shop = loaderOf("shop");
        home.add(economy2());
        refused("reload economy", BROKEN_LINK);
        assertThat(((ModClassLoader) shop.get()).hasLoaded("m.shop.Shop")).isFalse();
        home.add(economy1());
        run("reload economy");
        awaitCollected(economy);
        awaitCollected(shop);
    }

    @Test
    void aBackEndForAnOlderSlf4jBreaksNoLink() {
        Path older = library("org.slf4j.MDC", "public class MDC { public static void bind() {} }");
        String source = "public class %s { void bind() { org.slf4j.MDC.bind(); } }";
        home.add(
                mod("a").plain().libs(oldUser("org.slf4j.impl.StaticLoggerBinder", source, older)),
                mod("b").plain().libs(oldUser("other.Binder", source, older)));
        assertThat(builder().check().problems()).extracting(Problem::mod).containsExactly("b");
    }

    private Path oldUser(String className, String source, Path older) {
        return library(className, source.formatted(className.substring(className.lastIndexOf('.') + 1)), older);
    }
}
