package dev.lamella.core.operator.watch;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.core.HomeException;
import dev.lamella.core.Lamella;
import dev.lamella.core.ModProject;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.project.ProjectBuild;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DevLoopTest extends InAHome {
    private Path project;
    private Path classes;

    @BeforeEach
    void makeAProject() {
        project = work.resolve("my project");
        classes = project.resolve("target/classes");
        TestFiles.write(project.resolve("src/main/mod/manifest.json"), "\ufeff// mine\r\n{\"Name\": \"a\"}");
    }

    private static TestMod version(String word) {
        return mod("a").type("Words", "class Words { static String word() { return \"" + word + "\"; } }")
                .onEnable("var count = mod.keep(\"count\", new AtomicInteger());")
                .command("word", "Words.word() + count.incrementAndGet()");
    }

    /** Compiles into a folder of its own. */
    private Path compile(TestMod mod) throws IOException {
        Path out = Files.createTempDirectory(work, "classes");
        try (var jar = FileSystems.newFileSystem(home.build(mod).resolve("mod.jar"))) {
            for (Path file : TestFiles.under(jar.getPath("/"))) {
                TestFiles.write(out.resolve(file.toString().substring(1)), TestFiles.read(file));
            }
        }
        return out;
    }

    private void build(TestMod mod) throws IOException {
        TestFiles.copy(compile(mod), classes);
    }

    private void develop() {
        lamella = Lamella.at(project.resolve("run")).develop(project).start();
    }

    private void awaitInstalls(int count) {
        eventually(() -> assertThat(log)
                .filteredOn(line -> line.contains("asked by --dev"))
                .hasSize(count));
    }

    @Test
    void eachBuildIsLiveWithItsStateAndTheUsersFiles() throws IOException {
        build(version("one"));
        develop();
        assertThat(run("word")).isEqualTo("one1");
        Path save = TestFiles.write(project.resolve("run/mods/a/data/save"), "kept");

        build(version("two"));
        awaitInstalls(2);
        assertThat(run("word")).isEqualTo("two2");

        build(version("three").onEnable(BOOM));
        awaitInstalls(3);
        assertThat(run("word")).isEqualTo("two3");
        assertThat(save).hasContent("kept");
    }

    @Test
    void aModThatFailedAtFirstRunsOnceItIsMended() throws IOException {
        build(version("one").onEnable(BOOM));
        develop();

        build(version("two"));

        eventually(() -> assertThat(states()).isEqualTo("a=enabled"));
    }

    @Test
    void aHalfWrittenBuildWaitsUntilItIsWhole() throws IOException {
        TestFiles.write(project.resolve("src/main/java/m/a/Words.java"), "class Words {}");
        build(version("one"));
        develop();
        Path next = compile(version("two"));

        TestFiles.delete(classes);
        TestFiles.copy(next.resolve("module-info.class"), classes.resolve("module-info.class"));
        awaitLogged("is not complete: no class is compiled");
        assertThat(run("word")).isEqualTo("one1");

        TestFiles.copy(next, classes);
        awaitInstalls(2);
        assertThat(run("word")).isEqualTo("two2");
    }

    private interface Damage {
        void apply(DevLoopTest test) throws IOException;
    }

    static Stream<Arguments> damages() {
        return Stream.of(
                damage("m/a/Words.class is missing", test -> Files.delete(test.classes.resolve("m/a/Words.class"))),
                damage(
                        "m/a/Entry$Answer.class is missing",
                        test -> Files.delete(test.classes.resolve("m/a/Entry$Answer.class"))),
                damage("m/a/api/Api.class is missing", test -> Files.delete(test.classes.resolve("m/a/api/Api.class"))),
                damage("motd.txt is missing", test -> Files.write(test.classes.resolve("motd.txt"), new byte[0])),
                damage("m/a/Words.class is only partly written", test -> {
                    byte[] bytes = TestFiles.read(test.classes.resolve("m/a/Words.class"));
                    Files.write(test.classes.resolve("m/a/Words.class"), Arrays.copyOf(bytes, bytes.length - 1));
                }),
                damage(
                        "an older m/a/Words.word",
                        test -> test.compileWords("static String word(int n) { return null; }")),
                damage(
                        "an older m/a/Words.word",
                        test -> test.compileWords("private static String word() { return null; }")),
                damage("an older m/a/Words.word", test -> test.compileWords("String word() { return null; }")),
                damage(
                        "was compiled with errors",
                        test -> test.compileWords(
                                "static String word() { throw new Error(\"Unresolved compilation problem: \\n\\tx\"); }")));
    }

    private static Arguments damage(String message, Damage damage) {
        return Arguments.of(message, damage);
    }

    private void compileWords(String members) throws IOException {
        TestFiles.copy(
                compile(mod("a").type("Words", "class Words {" + members + "}")).resolve("m/a/Words.class"),
                classes.resolve("m/a/Words.class"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("damages")
    void aBuildThatIsNotWholeIsRecognised(String message, Damage damage) throws Exception {
        TestFiles.write(project.resolve("src/main/java/m/a/api/Api.java"), "public class Api {}");
        TestFiles.write(project.resolve("src/main/resources/motd.txt"), "hi");
        build(version("one").resource("motd.txt", "hi"));
        var whole = new ProjectBuild(Project.at(project), null, true);

        damage.apply(this);

        assertThatThrownBy(() -> new ProjectBuild(Project.at(project), whole, true))
                .hasMessageContaining(message);
    }

    @Test
    void aClassThatIsDeletedOrCommentedOutIsNotWaitedFor() throws Exception {
        Path source = TestFiles.write(project.resolve("src/main/java/m/a/api/Api.java"), "public class Api {}");
        build(version("one"));
        var whole = new ProjectBuild(Project.at(project), null, true);

        Files.delete(classes.resolve("m/a/api/Api.class"));
        TestFiles.write(source, "/* public class Api {} */");

        assertThat(new ProjectBuild(Project.at(project), whole, true).isSameAs(whole))
                .isFalse();
    }

    @Test
    void theDescriptionBringsTheVersionTheLibrariesAndTheNeededMods() throws IOException {
        Path library = home.jar(
                "x.jar", new TestJar().source("x.X", "public class X { public static int x() { return 7; } }"));
        Path base = home.build(mod("base"));
        build(mod("a").plain().needs("base").against(library).command("x", "x.X.x() + m.base.api.Api.id()"));
        TestFiles.write(
                project.resolve("src/main/mod/manifest.json"),
                "{\"name\": \"a\", \"version\": \"${project.version}\", \"dependencies\": [\"base\"]}");
        ModProject.in(project)
                .orElseThrow()
                .describe("2.1-SNAPSHOT", classes, Map.of("x-1.jar", library), List.of(base));

        develop();

        assertThat(run("x")).isEqualTo("7base");
        assertThat(run("list")).contains("2.1.0-SNAPSHOT+dev");
    }

    @Test
    void aNeededPackageIsFollowedUnlessItsProjectIs() throws IOException {
        Path base = home.build(mod("base").command("base", "1"));
        Path again = home.build(mod("base").command("base", "0").asJar("base.jar"));
        Path itself = home.build(version("released"));
        build(version("one"));
        ModProject.in(project).orElseThrow().describe("1", classes, Map.of(), List.of(base, again, itself));
        develop();
        assertThat(run("base") + run("word")).isEqualTo("1one1");

        TestFiles.copy(home.build(mod("base").command("base", "2")), base);

        eventually(() -> assertThat(run("base")).isEqualTo("2"));
    }

    @Test
    void aRenamedModTakesTheOldOnesPlace() throws IOException {
        build(version("one"));
        develop();

        TestFiles.write(project.resolve("src/main/mod/manifest.json"), "{\"name\": \"b\"}");

        eventually(() -> assertThat(states()).isEqualTo("b=enabled"));
    }

    @Test
    void aClassThatLacksANewAbstractMethodIsStale() throws Exception {
        build(mod("a").type("Shape", "interface Shape {}").type("Dot", "class Dot implements Shape {}"));
        TestFiles.copy(
                compile(mod("a").type("Shape", "interface Shape { int area(); }"))
                        .resolve("m/a/Shape.class"),
                classes.resolve("m/a/Shape.class"));

        assertThatThrownBy(() -> new ProjectBuild(Project.at(project), null, true))
                .hasMessageContaining("m/a/Dot.class was compiled against an older m/a/Shape.area");
    }

    @Test
    void aLargeRealBuildIsTakenForWhole() throws Exception {
        TestFiles.copy(TestJar.locationOf(Lamella.class), classes);

        assertThat(new ProjectBuild(Project.at(project), null, true).manifest().entry())
                .contains("a.jar");
    }

    @Test
    void aReleaseInAnotherHomeIsNotReplaced() throws IOException {
        home.add(version("released").asJar("a-1.jar"));
        build(version("one"));

        lamella = builder().develop(project).start();

        awaitLogged("--dev does not replace a 1.0.0", "remove a");
        assertThat(run("word")).isEqualTo("released1");
    }

    @Test
    void aFolderThatIsNoProjectIsRefused() {
        assertThatThrownBy(() -> builder().develop(work).start())
                .isInstanceOf(HomeException.class)
                .hasMessageContaining("src/main/mod/manifest.json");
    }
}
