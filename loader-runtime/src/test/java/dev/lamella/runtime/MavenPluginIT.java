package dev.lamella.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Builds the projects of {@code lamella new} with a real Maven. */
class MavenPluginIT extends WithTheZip {
    private static final String MANIFEST = "/src/main/mod/manifest.json";

    private void needs(String mod, String other) throws IOException {
        edit(
                mod + "/pom.xml",
                "<dependencies>",
                "<dependencies><dependency><groupId>com.example</groupId><artifactId>" + other
                        + "</artifactId><version>0.1.0</version><scope>provided</scope></dependency>");
        edit(mod + "/src/main/java/module-info.java", "requires", "requires com.example." + other + "mod; requires");
        edit(mod + MANIFEST, "[]", "[\"" + other + "\"]");
    }

    @Test
    void aProvidedModComesWithThoseThatItNeedsToTheTestTheCheckAndTheLoop() throws IOException {
        shell("lamella new a; lamella new b; lamella new c").finish().succeeded();
        needs("b", "a");
        needs("c", "b");
        edit("c/pom.xml", "<version>0.1.0", "<version>2.1-SNAPSHOT");
        shell("mvn -f a install -DskipTests; mvn -f b install -DskipTests; mvn -f c package")
                .finish()
                .succeeded();
        assertThat(work.resolve("c/target/c-2.1-SNAPSHOT.zip")).exists();

        Running loop = shell("mvn -f c lamella:run").start().type("a-greet Ada\nlist\n");

        Running.eventually(() -> assertThat(loop.out()).contains("Hello, Ada", "2.1.0-SNAPSHOT+dev"));
        loop.stop();
    }

    @Test
    void aModGoesFromItsSourcesThroughARepositoryToASecondHome() throws IOException {
        String repository = work.resolve("published").toUri().toString();
        shell("lamella new a; mkdir one two").finish().succeeded();
        edit(
                "a/pom.xml",
                "<plugins>",
                "<plugins><plugin><artifactId>maven-deploy-plugin</artifactId><version>3.1.4</version></plugin>");
        for (String home : List.of("one", "two")) {
            Files.writeString(work.resolve(home + "/lamella.json"), "{\"repositories\": [\"" + repository + "\"]}");
        }
        shell("mvn -f a deploy -DskipTests -DaltDeploymentRepository=ours::" + repository
                        + "; lamella install --home one mvn:com.example:a; lamella lock --home one mods.lock"
                        + "; lamella apply --home two mods.lock; lamella verify --home two"
                        + "; rm -r a/target; TZ=Asia/Tokyo mvn -f a package -DskipTests")
                .finish()
                .succeeded();

        assertThat(shell("lamella list --home two").finish().succeeded().out())
                .containsPattern("a +0.1.0 +native +installed");
        assertThat(work.resolve("a/target/a-0.1.0.zip"))
                .hasSameBinaryContentAs(work.resolve("published/com/example/a/0.1.0/a-0.1.0-mod.zip"));
    }

    @Test
    void theModsOfOneBuildFindEachOther() throws IOException {
        shell("lamella new a; lamella new b").finish().succeeded();
        needs("b", "a");
        Files.writeString(work.resolve("pom.xml"), """
                <project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>all</artifactId><version>1</version>
                <packaging>pom</packaging><modules><module>a</module><module>b</module></modules></project>""");

        assertThat(shell("mvn test").finish().succeeded().err()).contains("installed b 0.1.0, installed a 0.1.0");
    }

    @Test
    void aModThatWouldNotLoadIsNotPacked() throws IOException {
        shell("lamella new a").finish().succeeded();
        edit("a/src/main/java/module-info.java", "provides", "// provides");

        Running.Ended build = shell("mvn -f a package -DskipTests").finish();

        assertThat(build.status()).isOne();
        assertThat(build.out()).contains("The mod would not load", "provides");
        assertThat(work.resolve("a/target/a-0.1.0.zip")).doesNotExist();
    }
}
