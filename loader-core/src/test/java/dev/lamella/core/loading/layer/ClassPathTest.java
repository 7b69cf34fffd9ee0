package dev.lamella.core.loading.layer;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.CheckReport;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What works on a class path works in a mod. */
class ClassPathTest extends InAHome {
    private static final String VERSIONED = "Manifest-Version: 1.0\r\nImplementation-Version: 7\r\n\r\n";

    private String work(TestMod... mods) {
        home.add(mods);
        start();
        return run("work");
    }

    @Test
    void aSharedLibraryHasItsServicesAndResourcesAndReflectsOnItsUsers() {
        Path api = home.jar(
                "tools.jar",
                new TestJar()
                        .source(
                                "module-info",
                                "module tools { exports tools; uses tools.Tool; provides tools.Tool with tools.inner.Saw; }")
                        .source("tools.Tool", "public interface Tool {}")
                        .source("tools.inner.Saw", "public class Saw implements tools.Tool {}")
                        .source("tools.Box", """
                        public class Box { public static String open(Object row) throws Exception {
                            var field = row.getClass().getDeclaredFields()[0];
                            field.setAccessible(true);
                            var loader = Thread.currentThread().getContextClassLoader();
                            return java.util.ServiceLoader.load(Tool.class).stream().map(tool -> tool.get().getClass().getSimpleName()).sorted().toList()
                                + " " + field.get(row) + " " + java.util.Collections.list(loader.getResources("defaults.conf")).size(); } }""")
                        .resource("defaults.conf", ""));
        Path implementation = home.jar(
                "drills.jar",
                new TestJar()
                        .against(List.of(api))
                        .source("drills.Drill", "public class Drill implements tools.Tool {}")
                        .source("drills.Secret", "public class Secret {}")
                        .resource("META-INF/services/tools.Tool", "drills.Drill")
                        .resource("defaults.conf", ""));

        assertThat(work(
                        mod("base").libs(api, implementation).module("requires transitive tools;"),
                        mod("a").needs("base")
                                .members("private record Row(int n) {}")
                                .command("work", "tools.Box.open(new Row(2)) + \" \" + sees(\"drills.Secret\")")))
                .isEqualTo("[Drill, Saw] 2 1 false");
    }

    @Test
    void anEntryJarLoadsABundleWithAControl() {
        assertThat(
                        work(
                                mod("a").plain()
                                        .resource("texts.properties", "weak=Too short")
                                        .command(
                                                "work",
                                                "ResourceBundle.getBundle(\"texts\", new ResourceBundle.Control() {}).getString(\"weak\")")))
                .isEqualTo("Too short");
    }

    @ParameterizedTest
    @CsvSource({"true, true 7", "false, true null"})
    void aPackageKeepsItsAnnotations(boolean plain, String expected) {
        TestMod mod = mod("a").resource("META-INF/MANIFEST.MF", VERSIONED)
                .packageAnnotation("@Deprecated")
                .command(
                        "work",
                        "Entry.class.getPackage().isAnnotationPresent(Deprecated.class) + \" \" + Entry.class.getPackage().getImplementationVersion()");

        assertThat(work(plain ? mod.plain() : mod)).isEqualTo(expected);
    }

    @Test
    void aPackagesSectionOfTheManifestMayBeWrapped() {
        assertThat(
                        work(
                                mod("a").resource(
                                                "META-INF/MANIFEST.MF",
                                                VERSIONED
                                                        + "Name: m/a/a\r\n pi/\r\nImplementation-Version: 8\r\n\r\nName: m/\r\n a/Entry.class\r\nImplementation-Version: 9\r\n\r\n")
                                        .command(
                                                "work",
                                                "m.a.api.Api.class.getPackage().getImplementationVersion() + Entry.class.getPackage().getImplementationVersion()")))
                .isEqualTo("87");
    }

    @Test
    void aScannerFindsTheRootOfEachJar() {
        assertThat(work(mod("a").libs(home.jar("lib.jar", new TestJar().resource("beans.xml", "")))
                        .command("work", """
                { List<String> found = new ArrayList<>();
                for (var root : Collections.list(mod.classLoader().getResources(""))) {
                    found.add(String.valueOf(((java.net.JarURLConnection) root.openConnection()).getJarFile().getEntry("beans.xml")));
                }
                return found + " " + mod.classLoader().getResource(""); }""")))
                .isEqualTo("[null, beans.xml] null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cafe\u0301.txt", "a b+c%20#?.txt", "wow!/x.txt"})
    void aResourceOfAnyNameIsReadInAHomeOfAnyName(String name) {
        home = new TestHome(work.resolve("Play now!"));

        assertThat(work(mod("a").plain().resource(name, "hi").command("work", """
                { var url = mod.classLoader().getResource("%s");
                return new String(url.openStream().readAllBytes()) + new String(new java.net.URL(url.toString()).openStream().readAllBytes())
                    + mod.types().implementing(ModEntry.class).size(); }""".formatted(
                                name.replace("\u0301", "\\u0301")))))
                .isEqualTo("hihi1");
    }

    @Test
    void aNativeLibraryThatAnotherLoaderHasIsLoadedFromACopy() throws IOException {
        Path file = work.resolve(System.mapLibraryName("own"));
        Files.copy(Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("syslookup")), file);
        String load = "System.load(\"%s\"); Runtime.getRuntime().load(\"%<s\");".formatted(file);
        home.add(mod("a").onLoad(load), mod("b").onLoad(load));
        start();

        run("reload a");

        assertThat(states()).isEqualTo("a=enabled b=enabled");
    }

    @Test
    void jarsThatNoLoaderWouldFindAreNamedWithTheWayOut() {
        home.add(
                mod("nested").plain().asJar("nested.jar").resource("lib/inner.jar", ""),
                mod("boot").plain().resource("BOOT-INF/classes/App.class", ""));
        TestFiles.copy(home.build(mod("wheat").asJar("wheat.jar")), home.file("mods/crops/wheat.jar"));
        TestFiles.copy(home.file("mods/nested.jar"), home.file("mods/nested/backup.jar"));
        new TestJar().resource("BOOT-INF/classes/App.class", "").writeTo(home.file("mods/app.jar"));

        CheckReport report = builder().check();
        start();

        assertThat(report.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("mods/crops has wheat.jar", "Move it up a level"),
                        warning -> assertThat(warning)
                                .contains("mods/nested.jar has lib/inner.jar inside", "lib/ folder of nested"));
        report.warnings().forEach(this::awaitLogged);
        Stream.of("app.jar", "boot")
                .forEach(mod -> problemOf(mod).mentioning("executable Spring Boot jar", "BOOT-INF/lib/"));
    }
}
