package dev.lamella.core.loading.layer;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Each kind of jar that the JDK's own module finder would refuse or misread. */
class AwkwardJarsTest extends InAHome {
    private static final String FINDER = """
            public class Finder {
                public interface Codec {}
                public static long count() { return java.util.ServiceLoader.load(Codec.class).stream().map(p -> p.get()).distinct().toList().size(); }
            }""";

    private String work(TestMod mod) {
        home.add(mod);
        start();
        assertThat(lamella.mods().statuses())
                .isNotEmpty()
                .allMatch(status -> status.problem().isEmpty());
        return run("work");
    }

    @Test
    void illegalNamesClassesInNoPackageAndServicesOfAbsentTypes() {
        Path spi = home.jar(
                "my-native-lib.jar",
                new TestJar()
                        .source("odd.Finder", FINDER)
                        .resource("META-INF/services/absent.Service", "absent.Provider"));
        Path codec = home.jar(
                "3d codec.JAR",
                new TestJar()
                        .against(List.of(spi))
                        .source("Top", "public class Top implements odd.Finder.Codec {}")
                        .resource("META-INF/services/odd.Finder$Codec", "# mine\r\nTop\r\n"));
        assertThat(work(mod("a").plain().libs(spi, codec).command("work", "odd.Finder.count()")))
                .isEqualTo("1");
    }

    @Test
    void servicesPassBetweenAModularEntryAndItsModularLibraries() {
        Path spi = home.jar(
                "spi.jar",
                new TestJar()
                        .source(
                                "module-info",
                                "module spi { exports odd; uses odd.Finder.Codec; provides odd.Finder.Codec with odd.Own; }")
                        .source("odd.Finder", FINDER)
                        .source("odd.Own", "public class Own implements Finder.Codec {}"));
        assertThat(
                        work(
                                mod("a").libs(spi)
                                        .module(
                                                "requires spi; uses odd.Finder.Codec; provides odd.Finder.Codec with m.a.Mine;")
                                        .type("Mine", "public class Mine implements odd.Finder.Codec {}")
                                        .command(
                                                "work",
                                                "odd.Finder.count() + \" \" + ServiceLoader.load(odd.Finder.Codec.class).stream().count()")))
                .isEqualTo("2 2");
    }

    @Test
    void aShadedEntryLoadsAnyServiceAndIgnoresAStrayDescriptor() throws IOException {
        Path stray = home.jar("stray.jar", new TestJar().source("module-info", "module stray { requires java.sql; }"));
        home.add(
                mod("a").plain()
                        .type("Spi", "public interface Spi {}")
                        .type("Unprovided", "public interface Unprovided {}")
                        .type("Impl", "public class Impl implements Spi {}")
                        .type(
                                "Generic",
                                "class Generic { static long count(Class<?> type) { return ServiceLoader.load(type).stream().count(); } }")
                        .resource("META-INF/services/m.a.Spi", "m.a.Impl # shaded in\n")
                        .resource("org/slf4j/Logger.class", "a shaded copy")
                        .command(
                                "work",
                                "List.of(Generic.count(Unprovided.class), Generic.count(java.time.chrono.Chronology.class), mod.services().all(Spi.class).size(), mod.logger().getName())"));
        try (var from = FileSystems.newFileSystem(stray);
                var to = FileSystems.newFileSystem(home.file("mods/a/mod.jar"))) {
            Files.copy(from.getPath("module-info.class"), to.getPath("module-info.class"));
        }
        start();
        assertThat(run("work")).isEqualTo("[0, 0, 1, mod.a]");
    }

    @Test
    void aMultiReleaseJarGivesTheNewestClassThatThisJavaRuns() throws IOException {
        var jar = new TestJar().resource("META-INF/MANIFEST.MF", "Multi-Release: true\n\n");
        for (String release : List.of("", "9", "17", "999")) {
            Path built = home.jar(
                    "v.jar",
                    new TestJar()
                            .source(
                                    "mr.V",
                                    "public class V { public static String id() { return \"v" + release + "\"; } }"));
            try (var zip = FileSystems.newFileSystem(built)) {
                String prefix = release.isEmpty() ? "" : "META-INF/versions/" + release + "/";
                jar.resource(prefix + "mr/V.class", Files.readAllBytes(zip.getPath("mr/V.class")))
                        .resource(prefix + "mr/v.txt", release);
            }
        }
        assertThat(work(mod("a").plain()
                        .libs(home.jar("mr.jar", jar))
                        .command(
                                "work",
                                "mr.V.id() + new String(mr.V.class.getResourceAsStream(\"v.txt\").readAllBytes())")))
                .isEqualTo("v1717");
    }

    @Test
    void packagesKnowTheirVersionsAndResourcesBehaveAsOnAClassPath() {
        String manifest = "Implementation-Version: %s\n\nName: odd/deep/\nImplementation-Version: 9\n\n";
        Path lib = home.jar(
                "lib.jar",
                new TestJar()
                        .source("odd.A", "public class A {}")
                        .source("odd.deep.B", "public class B {}")
                        .resource("META-INF/MANIFEST.MF", manifest.formatted("1.7"))
                        .resource("conf/", "")
                        .resource("conf/list.txt", "lib")
                        .resource("conf/100% 中.txt", "odd"));
        assertThat(work(mod("a").plain()
                        .libs(lib)
                        .resource("META-INF/MANIFEST.MF", manifest.formatted("2"))
                        .resource("conf/list.txt", "entry")
                        .command("work", """
                { ClassLoader loader = Thread.currentThread().getContextClassLoader();
                var urls = Collections.list(loader.getResources("conf/list.txt"));
                var plain = new java.net.URL(urls.get(1).toString());
                return List.of(getClass().getPackage().getImplementationVersion(), odd.A.class.getPackage().getImplementationVersion(),
                    odd.deep.B.class.getPackage().getImplementationVersion(), urls.size(), new String(urls.get(0).openStream().readAllBytes()),
                    new String(new java.net.URL(urls.get(1), "/conf/list.txt").openStream().readAllBytes()),
                    new String(loader.getResourceAsStream("conf/100% 中.txt").readAllBytes()), new HashSet<>(urls).contains(plain),
                    ((java.net.JarURLConnection) loader.getResource("conf").openConnection()).getJarFile().size()); }""")))
                .isEqualTo("[2, 1.7, 9, 2, entry, lib, odd, true, 6]");
    }

    @Test
    void aJarMayFollowAScriptStoreItsEntriesOrNeedZip64() throws IOException {
        var bytes = new ByteArrayOutputStream();
        bytes.write("#!/bin/sh\n".getBytes(UTF_8));
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setComment("made by a test");
            zip.setMethod(ZipOutputStream.STORED);
            for (int i = 0; i < 66_000; i++) {
                byte[] content = String.valueOf(i).getBytes(UTF_8);
                var crc = new CRC32();
                crc.update(content);
                var entry = new ZipEntry("n" + i);
                entry.setSize(content.length);
                entry.setCrc(crc.getValue());
                zip.putNextEntry(entry);
                zip.write(content);
            }
        }
        TestFiles.write(home.file("mods/a/lib/many.jar"), bytes.toByteArray());
        assertThat(work(mod("a").command(
                                "work", "new String(getClass().getResourceAsStream(\"/n65999\").readAllBytes())")))
                .isEqualTo("65999");
    }

    /** Any library of the JDK's own will do as native code; this one needs no other and is on every platform. */
    @Test
    void aNativeLibraryLoadsAgainWhileItsOldLoaderLives() {
        Path jdk = Path.of(
                System.getProperty("java.home"),
                File.separatorChar == '\\' ? "bin" : "lib",
                System.mapLibraryName("syslookup"));
        TestFiles.copy(jdk, home.file("mods/a/lib/" + System.mapLibraryName("mine")));
        assertThat(work(mod("a").command("work", "{ System.loadLibrary(\"mine\"); return 1; }")))
                .isEqualTo("1");
        ClassLoader old = lamella.mods().find("a").orElseThrow().classLoader();
        run("reload a");
        assertThat(run("work")).isEqualTo("1");
        assertThat(lamella.mods().find("a").orElseThrow().classLoader()).isNotSameAs(old);
    }

    @Test
    void aCopyOfADependencyInLibIsPassedOver() {
        home.add(mod("modular"), mod("plain").plain());
        TestFiles.copy(home.file("mods/modular/mod.jar"), home.file("mods/a/lib/modular-1.0.jar"));
        TestFiles.copy(home.file("mods/plain/mod.jar"), home.file("mods/a/lib/plain-1.0.jar"));
        assertThat(
                        work(
                                mod("a").plain()
                                        .needs("modular", "plain")
                                        .command(
                                                "work",
                                                "mod.mods().owner(m.modular.api.Api.class).get() + \" \" + mod.mods().owner(m.plain.api.Api.class).get()")))
                .isEqualTo("modular plain");
    }
}
