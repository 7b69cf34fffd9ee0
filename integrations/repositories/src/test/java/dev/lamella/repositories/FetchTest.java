package dev.lamella.repositories;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** Installs from repositories in a folder and on loopback. */
@Timeout(120)
class FetchTest {
    private static final String SECRET = "s3cr3t";

    @TempDir
    Path work;

    private TestHome home;
    private Repository repository;
    private Lamella lamella;

    @BeforeEach
    void open() throws Exception {
        home = new TestHome(work);
        repository = new Repository(work.resolve("a repository"));
        publish("bank", "1.0.0");
    }

    @AfterEach
    void close() {
        repository.close();
        lamella.close();
    }

    /** Each of {@code uses} is {@code mod:version}, and gives both the manifest's and the POM's dependency. */
    private Path publish(String name, String version, String... uses) throws Exception {
        TestMod mod = mod(name)
                .version(version)
                .needs(Stream.of(uses).map(each -> each.replace(":", "@^")).toArray(String[]::new));
        return repository.publish(name, version, home.build(mod), uses);
    }

    private void start(String url) {
        home.write("lamella.json", "{\"repositories\": [\"" + url + "\"]}");
        lamella = Lamella.at(home.dir())
                .repositories(new MavenRepositories(work.resolve("settings.xml")))
                .start();
    }

    private void settings(String xml) {
        TestFiles.write(work.resolve("settings.xml"), "<settings>" + xml + "</settings>");
    }

    private String run(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).isEmpty();
        return reply.output();
    }

    private String refusal(String line) {
        String before = versions();
        List<Problem> problems = lamella.console(line).problems();
        assertThat(problems).isNotEmpty();
        assertThat(versions()).isEqualTo(before);
        assertThat(TestFiles.under(home.file(".lamella/copies")))
                .noneMatch(file -> file.toString().contains("downloads"));
        assertThat(problems.toString()).doesNotContain(SECRET);
        return problems.get(0).message();
    }

    private String versions() {
        return lamella.mods().all().stream()
                .map(mod -> mod.name() + " " + mod.manifest().version().orElseThrow())
                .sorted()
                .collect(Collectors.joining(", "));
    }

    @Test
    void aModComesWithWhatItNeedsWhateverTheirArtifactsAreCalled() throws Exception {
        repository.publish("util", "1", home.jar("util.jar", new TestJar().resource("a.txt", "")));
        repository.publish(
                "money",
                "1.2.0",
                home.build(mod("ledger").version("1.2.0").needs("bank").asJar("m.jar")),
                "bank:1.0.0");
        repository.publish(
                "shop",
                "1.0.0",
                home.build(mod("shop").version("1.0.0").needs("ledger@^1")),
                "absent:1",
                "util:1",
                "money:[1,2)");
        settings("<mirrors><mirror><id>all</id><mirrorOf>*</mirrorOf><url>" + repository.url()
                + "/none</url></mirror></mirrors>");
        start(repository.dir.toUri().toString());
        assertThat(run("install mvn:acme:shop --dry-run")).contains("would fetch", "mvn:acme:money:1.2.0");
        assertThat(versions()).isEmpty();
        run("install mvn:acme:shop");
        assertThat(versions()).isEqualTo("bank 1.0.0, ledger 1.2.0, shop 1.0.0");
    }

    @Test
    void theNewestReleaseIsNoCandidateAndARollbackKeepsItsSource() throws Exception {
        start(repository.url());
        run("install mvn:acme:bank");
        assertThat(run("outdated")).isEqualTo("No mod has a newer release.");
        for (String version : List.of("1.9.0", "1.10.0", "2.0.0-rc1", "2.0.0-preview", "2.0.0-SNAPSHOT")) {
            publish("bank", version);
        }
        run("install mvn:acme:bank");
        assertThat(versions()).isEqualTo("bank 1.10.0");
        run("rollback bank");
        assertThat(run("outdated")).containsPattern("bank +1.0.0 +1.9.0, 1.10.0 +mvn:acme:bank");
        assertThat(refusal("install mvn:acme:bank:3")).contains("No repository has mvn:acme:bank:3", "1.10.0");
        TestFiles.delete(repository.dir.resolve("acme"));
        assertThat(run("outdated")).contains("No repository lists a release of bank");
    }

    @Test
    void twoModsShareTheVersionThatSuitsBothOrAreRefused() throws Exception {
        publish("bank", "1.1.0");
        publish("bank", "2.0.0");
        publish("a", "1.0.0", "bank:1.0.0");
        publish("b", "1.0.0", "bank:1.1.0");
        publish("c", "1.0.0", "bank:2.0.0");
        start(repository.url());
        assertThat(refusal("install mvn:acme:a mvn:acme:c"))
                .contains("a 1.0.0 needs bank ^1.0.0", "c 1.0.0 needs bank ^2.0.0");
        run("install mvn:acme:a mvn:acme:b");
        assertThat(versions()).isEqualTo("a 1.0.0, b 1.0.0, bank 1.1.0");
        assertThat(refusal("install mvn:acme:c")).contains("needs bank", "2.0.0");
    }

    @Test
    void aPasswordComesFromTheSettingsAndGoesNowhereElse() {
        String login =
                "Basic " + Base64.getEncoder().encodeToString(("ada:" + SECRET).getBytes(StandardCharsets.UTF_8));
        repository.answer = (exchange, content) -> {
            if (login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                Repository.WHOLE.send(exchange, content);
            } else {
                exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"mods\"");
                exchange.sendResponseHeaders(401, -1);
            }
        };
        start(repository.url());
        assertThat(refusal("install mvn:acme:bank")).contains("asks for a password", "the id localhost");
        String server = "<servers><server><id>localhost</id><username>ada</username><password>" + SECRET
                + "</password></server></servers>";
        settings(server.replace("</password>", "</passwort>"));
        assertThat(refusal("install mvn:acme:bank")).contains("not a valid settings file");
        settings(server);
        var http = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("org.apache.http");
        http.setLevel(ch.qos.logback.classic.Level.DEBUG);
        assertThat(refusal("install mvn:acme:bank")).contains("would print a password");
        http.setLevel(ch.qos.logback.classic.Level.INFO);
        run("install mvn:acme:bank");
        run("lock " + work.resolve("mods.lock"));
        assertThat(work.resolve("mods.lock"))
                .content()
                .contains("mvn:acme:bank:1.0.0")
                .doesNotContain(SECRET);
    }

    @Test
    void aMirrorStandsInForTheDefaultRepository() {
        settings("<mirrors><mirror><id>ours</id><mirrorOf>*</mirrorOf><url>" + repository.url()
                + "</url></mirror></mirrors>");
        lamella = Lamella.at(home.dir())
                .repositories(new MavenRepositories(work.resolve("settings.xml")))
                .start();
        assertThat(run("install mvn:acme:bank")).contains("Installed bank 1.0.0");
    }

    @ParameterizedTest
    @CsvSource({
        "http://mods.invalid/, plain HTTP",
        "http://127.0.0.1.invalid/, plain HTTP",
        "https://ada:s3cr3t@mods.invalid/, settings.xml",
        "ada:s3cr3t@mods.invalid, begins neither",
        "file:///no/such/folder, is no folder"
    })
    void anUnsafeUrlIsRefusedBeforeAnyRequest(String url, String message) {
        start(url);
        assertThat(refusal("install mvn:acme:bank")).contains(message);
    }

    @Test
    void eachFaultOfARepositoryHasItsMessage() throws Exception {
        start(repository.url());
        String install = "install mvn:acme:bank:1.0.0";
        repository.answer = (exchange, content) -> {
            exchange.sendResponseHeaders(200, content.length);
            exchange.getResponseBody().write(content, 0, content.length / 2);
            exchange.getResponseBody().flush();
        };
        assertThat(refusal(install)).contains("cut short");
        repository.answer = (exchange, content) -> exchange.sendResponseHeaders(500, -1);
        assertThat(refusal(install)).contains("HTTP status 500");
        repository.answer = (exchange, content) -> new CountDownLatch(1).await();
        System.setProperty("aether.transport.http.requestTimeout", "200");
        try {
            assertThat(refusal(install)).contains("has not answered in time");
        } finally {
            System.clearProperty("aether.transport.http.requestTimeout");
        }
        repository.answer = Repository.WHOLE;
        Path checksum = Path.of(publish("bank", "1.0.0") + ".sha1");
        TestFiles.write(checksum, "0".repeat(40));
        assertThat(refusal(install)).contains("checksum is wrong");
        TestFiles.delete(checksum);
        assertThat(refusal(install)).contains("checksum is wrong or missing");
        repository.close();
        assertThat(refusal(install)).contains("cannot be reached", repository.url());
    }

    @Test
    void aDownloadHoldsUpNoOtherOperation() throws Exception {
        var begun = new CountDownLatch(1);
        var finish = new CountDownLatch(1);
        repository.answer = (exchange, content) -> {
            begun.countDown();
            finish.await();
            Repository.WHOLE.send(exchange, content);
        };
        start(repository.url());
        CompletableFuture<Reply> slow = lamella.mods().deployment().install(List.of("mvn:acme:bank"));
        begun.await();
        run("install " + home.build(mod("shop").version("1.0.0")));
        finish.countDown();
        assertThat(slow.join().problems()).isEmpty();
        assertThat(versions()).isEqualTo("bank 1.0.0, shop 1.0.0");
    }

    @Test
    void theManualsSessionIsWhatTheConsoleSays() throws Exception {
        publish("shop", "1.0.0", "bank:1.0.0");
        publish("bank", "1.1.0");
        start(repository.url());
        String session = ManualPage.named("deploying.md").blocks("console").get(0);
        assertThat(session.lines()
                        .filter(line -> line.startsWith("lamella> "))
                        .map(line -> line + "\n" + run(line.substring("lamella> ".length())))
                        .collect(Collectors.joining("\n")))
                .isEqualTo(session.strip());
    }

    @Test
    void aHostFindsTheResolverOnItsClassPath() {
        home.write("lamella.json", "{\"repositories\": \"" + repository.dir.toUri() + "\"}");
        assertThat(Lamella.at(home.dir())
                        .offline(List.of("install", "mvn:acme:bank"))
                        .problems())
                .isEmpty();
        lamella = Lamella.at(home.dir()).start();
        assertThat(versions()).isEqualTo("bank 1.0.0");
    }
}
