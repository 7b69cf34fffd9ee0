package dev.lamella.core.loading.linkcheck;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Popular libraries raise no false alarm, within one mod or across two. */
class RealLibraryLinksTest extends InAHome {
    private static final Path LIBRARIES = Path.of("target/test-libraries");

    private static Path[] jars(String names) {
        return Stream.of(names.split(" "))
                .map(name -> LIBRARIES.resolve(name + ".jar"))
                .toArray(Path[]::new);
    }

    /** Unlike a reload, these two have no running code that would excuse a link. */
    private void assertNothingIsBroken() {
        assertThat(builder().check().problems()).isEmpty();
        start();
        run("unload user");
        run("load user");
    }

    @Test
    void allInOneMod() {
        home.add(mod("user").plain().libs(TestFiles.under(LIBRARIES).toArray(Path[]::new)));
        assertNothingIsBroken();
    }

    @ParameterizedTest
    @CsvSource({
        "jackson-core jackson-annotations, com.fasterxml.jackson.core com.fasterxml.jackson.annotation, jackson-databind",
        "jackson-core, com.fasterxml.jackson.core, jackson-databind jackson-core jackson-annotations",
        "kotlin-stdlib okio-jvm, kotlin.stdlib okio, okhttp-jvm",
        "kotlin-stdlib bcprov-jdk18on, kotlin.stdlib org.bouncycastle.provider, okhttp-jvm okio-jvm",
        "failureaccess jsr305, failureaccess, guava javax.annotation-api",
        "guava failureaccess, com.google.common, guava failureaccess",
        "h2, com.h2database, sqlite-jdbc slf4j-api h2"
    })
    void sharedByAnotherMod(String shared, String modules, String own) {
        home.add(
                mod("base").libs(jars(shared)).module(modules.replaceAll("(\\S+)", "requires transitive $1;")),
                mod("user").plain().needs("base").libs(jars(own)));
        assertNothingIsBroken();
        run("reload base");
    }
}
