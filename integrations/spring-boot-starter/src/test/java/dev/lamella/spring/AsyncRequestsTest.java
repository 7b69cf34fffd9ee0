package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Outcome;
import dev.lamella.api.Registration;
import dev.lamella.testkit.TestJar;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that stay open after their thread has left the mod. */
class AsyncRequestsTest extends InAnApplication {
    private static final String CLASSES = """
            @RestController class Page {
                @Autowired ModContext mod;
                @GetMapping("/stream") org.springframework.web.servlet.mvc.method.annotation.SseEmitter stream() throws Exception {
                    var emitter = new org.springframework.web.servlet.mvc.method.annotation.SseEmitter(0L);
                    emitter.send("%1$s");
                    return emitter;
                }
                @GetMapping("/rows") org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter rows() throws Exception {
                    var emitter = new org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter(0L);
                    emitter.send("row");
                    return emitter;
                }
                @GetMapping("/later") CompletableFuture<String> later() {
                    var gate = (CompletableFuture<?>) ((List<?>) mod.services().find(java.util.function.Supplier.class).orElseThrow().get()).get(0);
                    return gate.thenApply(open -> "%1$s");
                }
            }""";

    private static TestJar version(String word, boolean overlap) {
        return overlap ? overlapping("live", CLASSES.formatted(word)) : mod("live", CLASSES.formatted(word));
    }

    private Stream<String> open(String path) {
        return HttpClient.newHttpClient()
                .sendAsync(
                        request(path).version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateCompletesAStreamSoThatItsClientConnectsAgain(boolean overlap) {
        install(version("old", overlap));
        Stream<String> old = open("/stream");

        install(version("new", overlap));

        assertThat(String.join("", old.toList())).matches("data: ?old");
        Stream<String> next = open("/stream");
        assertThat(lamella.mods().disable("live").join().problems()).isEmpty();
        assertThat(String.join("", next.toList())).matches("data: ?new");
    }

    @Test
    void aDownloadThatIsCutOffDoesNotLookComplete() {
        install(version("old", false));
        Stream<String> rows = open("/rows");

        assertThat(lamella.mods().disable("live").join().problems()).isEmpty();

        assertThatThrownBy(rows::toList).isInstanceOf(UncheckedIOException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateWaitsForADeferredAnswer(boolean overlap) {
        var gate = new CompletableFuture<Boolean>();
        Supplier<List<Object>> source = () -> List.of(gate);
        Registration service = lamella.services().provide(Supplier.class, source);
        try (service) {
            install(version("old", overlap));
            CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> get("/later"));
            await().until(() -> gate.getNumberOfDependents() > 0);

            CompletableFuture<Outcome> update = lamella.mods().install(List.of(pack(version("new", overlap))));
            await().until(() -> lamella.mods().aboutToRestart().contains("live"));
            assertThat(update).isNotDone();
            gate.complete(true);

            assertThat(answer.join()).isEqualTo("old");
            assertThat(update.join().problems()).isEmpty();
            assertThat(get("/later")).isEqualTo("new");
        }
    }
}
