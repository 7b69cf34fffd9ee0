package dev.lamella.core.loading.layer;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.BAD_MODULE;
import static dev.lamella.api.Problem.Code.DEPENDENCY_FAILED;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModState;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayersTest extends InAHome {
    /** A modular library whose one class tells its version. */
    private Path library(String version) {
        return home.jar(
                "tool-" + version + ".jar",
                new TestJar()
                        .source("module-info", "module tool { exports tool; }")
                        .source(
                                "tool.Tool",
                                "public class Tool { public static String version() { return \"" + version
                                        + "\"; } }"));
    }

    @Test
    void eachModHasItsOwnLayerAndLoader() {
        home.add(mod("base"), mod("user").needs("base").command("probe", """
                List.of(m.base.api.Api.id(), getClass().getModule().getName(),
                    CompletableFuture.supplyAsync(() -> ModContext.current().name()).join(),
                    mod.mods().owner(m.base.api.Api.class).get().name(),
                    Thread.currentThread().getContextClassLoader() == getClass().getClassLoader())"""));
        start();
        Mod base = lamella.mods().find("base").orElseThrow();
        Mod user = lamella.mods().find("user").orElseThrow();
        assertThat(run("probe")).isEqualTo("[base, m.user, user, base, true]");
        assertThat(user.layer().parents()).contains(base.layer());
        assertThat(user.layer().findLoader("m.user"))
                .isSameAs(user.classLoader())
                .isNotSameAs(base.classLoader());
        assertThat(lamella.mods().owner(String.class)).isEmpty();
        assertThatThrownBy(ModContext::current).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aModFindsTheJdkAndItsDependenciesExportsAndNothingElse() {
        home.add(mod("sibling"), mod("root"), mod("base").needs("root").libs(library("1")));
        home.add(mod("user")
                .needs("base")
                .command(
                        "sees",
                        "sees(args.get(0)) + \" \" + (getClass().getClassLoader().getResource(args.get(0).replace('.', '/') + \".class\") != null)")
                .command("random", "java.util.random.RandomGenerator.getDefault().nextInt(1)"));
        start();
        assertThat(List.of(
                        "java.sql.Date",
                        "com.sun.net.httpserver.HttpServer",
                        "sun.misc.Unsafe",
                        "org.slf4j.Logger",
                        "m.base.api.Api"))
                .allSatisfy(name -> assertThat(run("sees " + name)).isEqualTo("true true"));
        assertThat(List.of(
                        "com.google.gson.Gson",
                        "org.objectweb.asm.ClassReader",
                        "dev.lamella.core.Lamella",
                        "m.sibling.api.Api",
                        "m.root.api.Api",
                        "m.base.Entry",
                        "tool.Tool"))
                .allSatisfy(name -> assertThat(run("sees " + name)).isEqualTo("false false"));
        assertThat(run("random")).isEqualTo("0");
    }

    @Test
    void reflectionKeepsWorkingPastItsSixteenthCall() {
        home.add(mod("a").command("reflect", """
                { int sum = 0; for (int i = 0; i < 40; i++) sum += ((String) m.a.api.Api.class.getMethod("id").invoke(null)).length(); return sum; }"""));
        start();
        assertThat(run("reflect")).isEqualTo("40");
    }

    @Test
    void twoModsCarryTwoVersionsOfALibraryAndAThirdDependsOnBoth() {
        for (String version : List.of("1", "2")) {
            home.add(mod("v" + version)
                    .libs(library(version))
                    .module("requires tool;")
                    .command("v" + version, "tool.Tool.version()"));
        }
        home.add(mod("both").needs("v1", "v2").command("both", "sees(\"tool.Tool\")"));
        start();
        assertThat(Stream.of("v1", "v2", "both").map(this::run)).containsExactly("1", "2", "false");
    }

    @Test
    void requiresTransitiveSharesALibraryAndBeatsTheDependentsOwnCopy() {
        home.add(mod("carrier").libs(library("1")).module("requires transitive tool;"));
        home.add(mod("middle")
                .module("requires transitive m.carrier;")
                .with("dependencies", List.of("carrier"))
                .against(home.file("mods/carrier/mod.jar"), home.file("mods/carrier/lib/tool-1.jar")));
        home.add(mod("user").needs("middle").command("work", "tool.Tool.version() + m.carrier.api.Api.id()"));
        TestFiles.copy(library("2"), home.file("mods/user/lib/tool-2.jar"));
        home.add(mod("rival").libs(library("3")).module("requires transitive tool;"));
        home.declare("torn", "\"dependencies\": [\"carrier\", \"rival\"]");
        start();
        assertThat(run("work")).isEqualTo("1carrier");
        problemOf("torn").isRefused(BAD_MODULE).mentioning("package tool", "carrier", "rival");
    }

    @Test
    void aRequiresThatNothingAnswersSaysWhatToAdd() {
        Path tool = library("1");
        home.add(mod("carrier").libs(tool).module("requires tool;"));
        Path carrier = home.file("mods/carrier/mod.jar");
        home.add(mod("borrower").needs("carrier").module("requires tool;"));
        home.add(mod("forgetful").against(carrier, tool).module("requires m.carrier;"));
        home.add(mod("shy").against(carrier, tool).module("requires static m.carrier;"));
        home.add(mod("firm")
                .against(carrier, tool)
                .module("requires m.carrier;")
                .with("optionalDependencies", List.of(Map.of("name", "carrier", "version", "^9"))));
        home.add(mod("exotic")
                .against(home.jar("x.jar", new TestJar().source("module-info", "module jdk.exotic {}")))
                .module("requires jdk.exotic;"));
        checked("borrower").isRefused(BAD_MODULE).mentioning("module tool", "lib/");
        checked("forgetful").isRefused(BAD_MODULE).mentioning("\"dependencies\": [{\"name\": \"carrier\"}]");
        checked("firm").isRefused(BAD_MODULE).mentioning("requires static m.carrier;");
        checked("exotic").isRefused(BAD_MODULE).mentioning("--add-modules jdk.exotic");
        assertThat(builder().check().warnings())
                .anyMatch(warning -> warning.contains("\"optionalDependencies\": [{\"name\": \"carrier\"}]"));
    }

    @Test
    void aBridgeToAnAbsentOptionalModLoads() {
        home.add(mod("economy").api("public interface Hook {}"));
        home.add(mod("bridge")
                .wants("economy")
                .module("uses m.economy.api.Api.Hook; provides m.economy.api.Api.Hook with m.bridge.Hook;")
                .type("Hook", "public class Hook implements m.economy.api.Api.Hook {}")
                .members("void use(m.economy.api.Api.Hook hook) {}"));
        TestFiles.delete(home.file("mods/economy"));
        start();
        assertThat(states()).isEqualTo("bridge=enabled");
    }

    @Test
    void aChainOfAThousandLayersStartsAndOnlyItsRootHasAnEntry() {
        home.add(mod("m0"));
        for (int i = 1; i < 1000; i++) {
            home.declare("m" + i, "\"dependencies\": [\"m" + (i - 1) + "\"]");
        }
        start();
        assertThat(lamella.mods().all()).hasSize(1000).allMatch(mod -> mod.state() == ModState.ENABLED);
        assertThat(home.trace("load")).containsExactly("m0:load");
    }

    @Test
    void unrelatedModsMayShareAModuleName() {
        List.of("one", "two")
                .forEach(name ->
                        home.add(mod(name).moduleName("com.example").command(name, "com.example.api.Api.id()")));
        start();
        assertThat(Stream.of("one", "two").map(this::run)).containsExactly("one", "two");
    }

    @Test
    void aQualifiedExportReachesTheModThatItNames() {
        home.add(mod("base").module("exports m.base to m.friend;"));
        List.of("friend", "other")
                .forEach(name -> home.add(mod(name)
                        .needs("base")
                        .command(name, "Class.forName(\"m.base.Entry\").getConstructor().newInstance() != null")));
        start();
        assertThat(run("friend")).isEqualTo("true");
        assertThat(run("other")).contains("ClassNotFoundException");
    }

    @Test
    void aPlainEntryJarIsANamedModuleThatExportsEverything() {
        home.add(
                mod("plain").plain().asJar("my-plain-1.0.jar"),
                mod("3d pack").moduleName("pack").plain().asJar("3d.jar"));
        home.add(mod("user")
                .plain()
                .needs("plain")
                .command(
                        "work",
                        "new m.plain.Entry().getClass().getModule() + \" \" + java.sql.Date.valueOf(\"2020-01-02\")"));
        start();
        assertThat(run("work")).isEqualTo("module my.plain 2020-01-02");
        assertThat(run("show \"3d pack\"")).contains("mod_3d_pack");
    }

    @Test
    void badFilesAreFoundWithoutRunningThem() {
        home.add(mod("cut"), mod("flipped"), mod("gone"), mod("victim").needs("gone"), mod("badlib"));
        byte[] whole = TestFiles.read(home.file("mods/cut/mod.jar"));
        TestFiles.write(home.file("mods/cut/mod.jar"), Arrays.copyOf(whole, 300));
        whole[whole.length / 2] ^= 1;
        TestFiles.write(home.file("mods/flipped/mod.jar"), whole);
        TestFiles.copy(home.file("mods/gone/mod.jar"), home.file("mods/gone/Mod.jar"));
        TestFiles.delete(home.file("mods/gone/mod.jar"));
        home.write("mods/badlib/lib/tool.jar", "<html>404</html>");
        checked("cut").isRefused(BAD_MODULE).mentioning("mods/cut/mod.jar", "cut short");
        checked("flipped").isRefused(BAD_MODULE).mentioning("checksum");
        checked("gone").isRefused(BAD_MODULE).mentioning("Did you mean \"Mod.jar\"");
        checked("victim").isRefused(DEPENDENCY_FAILED);
        checked("badlib").isRefused(BAD_MODULE).mentioning("mods/badlib/lib/tool.jar");
        start();
        assertThat(home.trace()).isEmpty();
        assertThat(copies()).isEmpty();
    }

    @Test
    void aJarForANewerJavaIsRefusedButAFewNewerClassesAreNot() {
        byte[] future = {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe, 0, 0, 0, (byte) (99 + 44)};
        home.declare("early", "").declare("careful", "");
        new TestJar().resource("a/A.class", future).writeTo(home.file("mods/early/mod.jar"));
        new TestJar()
                .source("a.B", "class B {}")
                .resource("a/A.class", future)
                .writeTo(home.file("mods/careful/lib/a.jar"));
        checked("early")
                .isRefused(BAD_MODULE)
                .mentioning(
                        "built for Java 99", "--release " + Runtime.version().feature());
        assertThat(builder().check().order()).containsExactly("careful");
    }

    @Test
    void checkCatchesAnEntryThatNothingProvides() {
        home.declare("a", "");
        new TestJar()
                .source("module-info", "module a { requires dev.lamella.api; }")
                .source("a.Main", "public class Main implements dev.lamella.api.ModEntry {}")
                .writeTo(home.file("mods/a/mod.jar"));
        checked("a").isRefused(BAD_MODULE).mentioning("provides dev.lamella.api.ModEntry with a.Main;");
        start();
        awaitLogged("a.Main implements ModEntry");
    }

    @Test
    void anEntryMayBeMadeByAProviderMethod() {
        home.declare("a", "");
        new TestJar()
                .source(
                        "module-info",
                        "module a { requires dev.lamella.api; provides dev.lamella.api.ModEntry with a.Factory; }")
                .source("a.Factory", """
                        import dev.lamella.api.*;
                        public class Factory { public static ModEntry provider() {
                            return new ModEntry() { public void onEnable(ModContext mod) { mod.commands().register("a", "", args -> "made"); } };
                        } }""")
                .writeTo(home.file("mods/a/mod.jar"));
        start();
        assertThat(run("a")).isEqualTo("made");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFolderOfClassesServesAsAnEntryJarDoes(boolean plain) throws IOException {
        TestMod base = mod("base")
                .resource("m/base/note.txt", "kept")
                .command(
                        "note",
                        "new String(Entry.class.getResource(\"note.txt\").openStream().readAllBytes()) + mod.types().implementing(ModEntry.class)");
        Path folder = home.build((plain ? base.plain() : base).with("entry", "out/classes"));
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("mod.jar"))) {
            TestFiles.under(jar.getPath("/"))
                    .forEach(file -> TestFiles.write(folder.resolve("out/classes" + file), TestFiles.read(file)));
        }
        TestMod app = mod("app").needs("base").command("id", "m.base.api.Api.id()");
        home.add(plain ? app.plain() : app);
        assertThat(builder().offline(List.of("install", folder.toString())).problems())
                .isEmpty();
        start();
        TestFiles.delete(home.file("mods/base/out"));
        assertThat(run("id") + " " + run("note")).isEqualTo("base kept[class m.base.Entry]");
        run("unload base --cascade");
        assertThat(copies()).isEmpty();
    }
}
