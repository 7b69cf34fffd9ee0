package dev.lamella.core.story;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModFormat;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Outcome;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Version;
import dev.lamella.core.CheckReport;
import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a host adds to its runtime: extenders, shared packages and jars, roots and formats. */
class HostFeaturesTest extends InAHome {
    @Test
    void anExtenderSeesEveryModAndItsFailureRollsAnUpdateBack() {
        home.add(mod("a").version("1.0.0"), mod("b").version("1.0.0"));
        List<String> seen = new CopyOnWriteArrayList<>();
        lamella = builder()
                .extend(mod -> {
                    seen.add(mod.name() + mod.manifest().version().orElseThrow().major());
                    if (seen.get(seen.size() - 1).equals("a2")) {
                        throw new ModRefusal("not this one");
                    }
                })
                .start();
        home.add(mod("a").version("2.0.0"));
        assertThat(lamella.mods().reload("a").join().problems())
                .singleElement()
                .asString()
                .contains("not this one");
        assertThat(seen).containsExactly("a1", "b1", "a2", "a1");
        assertThat(states()).isEqualTo("a=enabled b=enabled");
    }

    private URLClassLoader hostWith(TestJar jar) throws IOException {
        return new URLClassLoader(
                new URL[] {home.jar("host.jar", jar).toUri().toURL()},
                getClass().getClassLoader());
    }

    private static TestJar library() {
        return new TestJar()
                .source("org.acme.Top", "public class Top {}")
                .source("org.acme.deep.Deep", "public class Deep {}")
                .source("net.other.Other", "public class Other {}")
                .resource("acme.txt", "text");
    }

    private List<String> visibleTo(String mod) {
        ClassLoader loader = lamella.mods().find(mod).orElseThrow().classLoader();
        return Stream.of("org.acme.Top", "org.acme.deep.Deep", "net.other.Other")
                .filter(name -> catchThrowable(() -> loader.loadClass(name)) == null)
                .toList();
    }

    @Test
    void aPatternSharesSubpackagesAndWarnsOfTheLibraryThatItHides() throws IOException {
        home.add(
                mod("a"),
                mod("b").libs(home.jar("acme-2.jar", new TestJar().source("org.acme.Top", "public class Top {}"))));
        try (URLClassLoader host = hostWith(library())) {
            lamella = builder().sharePackages("host", host, "org.acme.**").start();
            assertThat(visibleTo("a")).containsExactly("org.acme.Top", "org.acme.deep.Deep");
            assertThat(lamella.mods().find("a").orElseThrow().classLoader().getResource("acme.txt"))
                    .isNull();
            awaitLogged("acme-2.jar", "org.acme");
        }
    }

    @Test
    void aWholeJarIsSharedWithItsResources() throws IOException {
        home.add(mod("a"));
        try (URLClassLoader host = hostWith(library())) {
            lamella = builder().shareJars("host", host, "org.acme.deep").start();
            assertThat(visibleTo("a")).hasSize(3);
            assertThat(lamella.mods().find("a").orElseThrow().classLoader().getResourceAsStream("acme.txt"))
                    .hasContent("text");
        }
    }

    @Test
    void aNameThatMatchesNothingIsAnError() throws IOException {
        try (URLClassLoader host = hostWith(library())) {
            assertThatThrownBy(() -> builder().sharePackages("host", host, "org.acne.**"))
                    .hasMessageContaining("no package org.acne.**");
            assertThatThrownBy(() -> builder().sharePackages("host", host, "net"))
                    .hasMessageContaining("write net.**");
        }
    }

    @Test
    void aRequiresThatNothingAnswersMentionsSharing() throws IOException {
        Path api = home.jar("api.jar", new TestJar().source("module-info", "module org.acme {}"));
        home.add(mod("a").against(api).module("requires org.acme;"));
        start();
        assertThat(lamella.mods().statuses().get(0).problem().orElseThrow().message())
                .contains("org.acme", "share");
    }

    @Test
    void theHostsOwnProvidersCanBeOffered() {
        lamella = builder()
                .offerServices(org.slf4j.spi.SLF4JServiceProvider.class)
                .start();
        assertThat(lamella.services().all(org.slf4j.spi.SLF4JServiceProvider.class))
                .hasSize(1);
    }

    @Test
    void aModIsUpdatedInItsRootAndANewOneGoesIntoTheFirst() throws IOException {
        Files.createDirectories(home.file("first"));
        home.add(mod("a").version("1.0.0")).write("lamella.json", "{\"modsPath\": [\"first\", \"mods\"]}");
        start();
        assertThat(lamella.mods()
                        .install(List.of(home.build(mod("a").version("2.0.0")), home.build(mod("b"))))
                        .join()
                        .problems())
                .isEmpty();
        restart();
        assertThat(lamella.mods().all())
                .extracting(mod -> home.dir().relativize(mod.location()))
                .containsExactly(Path.of("mods/a"), Path.of("first/b"));
        assertThat(lamella.mods().find("a").orElseThrow().manifest().version()).contains(Version.parse("2.0.0"));
    }

    @Test
    void annotatedWithFollowsMetaAnnotations() {
        home.add(
                mod("a").type(
                                "Carrier",
                                "@Mark @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Carrier {}")
                        .type(
                                "Mark",
                                "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Mark {}")
                        .type("Marked", "@Carrier class Marked {}")
                        .command(
                                "marked",
                                "mod.types().annotatedWith(Mark.class).stream().map(Class::getSimpleName).toList().toString()"));
        start();
        assertThat(run("marked")).isEqualTo("[Carrier, Marked]");
    }

    @Test
    void aStaleCopyOfAClassUnderAnotherPathIsNotScanned() throws IOException {
        TestMod a = mod("a").type("Mark", "@interface Mark {}")
                .command(
                        "found",
                        "mod.types().annotatedWith(Mark.class) + \" \" + mod.types().implementing(Cloneable.class)");
        Path stale = home.build(a.type("Rule", "@Mark class Rule implements Cloneable {}"))
                .resolve("mod.jar");
        byte[] bytes;
        try (FileSystem jar = FileSystems.newFileSystem(stale)) {
            bytes = TestFiles.read(jar.getPath("m/a/Rule.class"));
        }
        home.add(a.type("Rule", "class Rule implements Cloneable {}"));
        try (FileSystem jar = FileSystems.newFileSystem(home.file("mods/a/mod.jar"))) {
            TestFiles.write(jar.getPath("m/a/Rule (1).class"), bytes);
        }
        start();
        assertThat(run("found")).isEqualTo("[] [class m.a.Rule]");
    }

    @Test
    void thePartsOfTheApiKeepTheirIdentity() {
        home.add(
                mod("a").command(
                                "same",
                                "mod.services() == mod.services() && mod.events() == mod.events() && mod.mods() == mod.mods()"));
        start();
        assertThat(run("same")).isEqualTo("true");
        assertThat(lamella.services()).isSameAs(lamella.services());
    }

    @Test
    void annotatedWithFindsARepeatedAnnotationAndOneThatOnlyTheClassFileHas() {
        home.add(
                mod("a").type("Mark", "@java.lang.annotation.Repeatable(Marks.class) @interface Mark {}")
                        .type("Marks", "@interface Marks { Mark[] value(); }")
                        .type("Once", "@Mark class Once { @Mark static class Nested {} }")
                        .type("Twice", "@Mark @Mark class Twice {}")
                        .type("Never", "@Marks({}) class Never { @Mark int field; }")
                        .command(
                                "marked",
                                "mod.types().annotatedWith(Mark.class).stream().map(Class::getSimpleName).toList().toString()"));
        start();
        assertThat(run("marked")).isEqualTo("[Once, Nested, Twice]");
    }

    @Test
    void aFormatCannotNameAPartOutsideItsMod() {
        home.write("mods/odd/odd.txt", "");
        var manifest = new Manifest(
                "odd",
                Optional.of("../../secret"),
                Manifest.NATIVE,
                Optional.empty(),
                Platform.UNIVERSAL,
                false,
                LoadingPhase.DEFAULT,
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                false,
                0);
        CheckReport report = builder()
                .format(files -> files.read("odd.txt").map(bytes -> new ModFormat.Layout(manifest, "odd.txt")))
                .check();
        assertThat(report.problems()).singleElement().asString().contains("lies outside it");
    }

    @Test
    void aRuntimeThatIsClosedBeforeItsStartRunsNothingAndFreesItsHome() {
        home.add(mod("a"));
        Lamella opened = builder().open();
        CompletableFuture<Outcome> asked = opened.mods().load("a");
        opened.close();
        assertThat(asked.join().problems())
                .extracting(Problem::message)
                .containsExactly("The runtime is shutting down.");
        assertThat(home.trace()).isEmpty();
        start();
        assertThat(states()).isEqualTo("a=enabled");
    }
}
