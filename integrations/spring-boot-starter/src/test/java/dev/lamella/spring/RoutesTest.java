package dev.lamella.spring;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.ModEvent;
import dev.lamella.api.Registration;
import dev.lamella.testkit.TestJar;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A mod's controllers and static files. */
class RoutesTest extends InAnApplication {
    private static TestJar answering(String name, String mapping, String answer) {
        return mod(name, "@RestController class Web { " + mapping + " String get() { return \"" + answer + "\"; } }");
    }

    @Override
    List<String> properties() {
        return List.of("spring.jackson.property-naming-strategy=SNAKE_CASE");
    }

    @Test
    void controllersComeAndGoWithTheirMod() {
        install(answering("a", "@GetMapping(\"/a\")", "one"));
        assertThat(get("/a")).isEqualTo("one");
        assertThat(post("/a", "{}")).isEqualTo("405");
        lamella.mods().disable("a").join();
        assertThat(get("/a")).isEqualTo("404");
        lamella.mods().enable("a").join();
        assertThat(get("/a")).isEqualTo("one");
        install(answering("a", "@GetMapping(\"/b\")", "two"));
        assertThat(List.of(get("/a"), get("/b"))).containsExactly("404", "two");
        install(answering("b", "@GetMapping(\"/a\")", "other"));
        assertThat(get("/a")).isEqualTo("other");
    }

    @Test
    void aTakenRouteFailsTheEnableAndNamesItsOwner() {
        install(answering("a", "@GetMapping(\"/items/{id}\")", "a"));
        assertThat(tryToInstall(answering("b", "@RequestMapping(\"/items/{name}\")", "b")))
                .contains("/items/{name} is taken by the mod a");
        assertThat(tryToInstall(answering("b", "@GetMapping(\"/orders/{n}\")", "b")))
                .contains("GET /orders/{n} is taken by the application");
        assertThat(tryToInstall(answering("b", "@GetMapping(\"/actuator/health\")", "b")))
                .contains("taken by the application");
        assertThat(tryToInstall(mod("b", "").resource("static/host.txt", "mine")))
                .contains("/host.txt is taken by the application");
        install(answering("b", "@PostMapping(\"/items/{name}\")", "b"));
        assertThat(List.of(get("/items/1"), post("/items/1", "{}"))).containsExactly("a", "b");
    }

    @Test
    void theMostSpecificRouteWinsWhoeverHasIt() {
        install(answering("wide", "@GetMapping(\"/orders/**\")", "wide"));
        install(answering("narrow", "@GetMapping(\"/orders/latest\")", "narrow"));
        assertThat(List.of(get("/orders/latest"), get("/orders/7"), get("/orders/7/lines")))
                .containsExactly("narrow", "order 7", "wide");
        lamella.mods().disable("narrow").join();
        assertThat(get("/orders/latest")).isEqualTo("order latest");
    }

    @Test
    void jsonValidationAndErrorsWorkAsInTheApplication() {
        install(mod("a", """
                record Line(@NotBlank String itemName, @Min(1) int count) {}
                class Odd extends RuntimeException {}
                @RestController class Web {
                    @PostMapping("/lines") Line echo(@Valid @RequestBody Line line) { return line; }
                    @GetMapping("/gone") String gone() { throw new NoSuchElementException() {}; }
                    @GetMapping("/odd") String odd() { throw new Odd(); }
                    @GetMapping("/later") Callable<Line> later() { return () -> new Line("tea", 1); }
                }"""));
        assertThat(post("/lines", "{\"item_name\":\"tea\",\"count\":2}"))
                .isEqualTo("{\"item_name\":\"tea\",\"count\":2}");
        assertThat(post("/lines", "{\"item_name\":\"tea\",\"count\":0}")).isEqualTo("400");
        assertThat(List.of(get("/gone"), get("/odd"))).containsExactly("410", "500");
        assertThat(get("/later")).isEqualTo("{\"item_name\":\"tea\",\"count\":1}");
    }

    @Test
    void aBrowserNoticesAChangedStaticFile() {
        install(mod("a", "").resource("static/a/caf\u00e9 {1}.txt", "one"));
        String path = "/a/caf%C3%A9%20%7B1%7D.txt";
        HttpResponse<String> first = send(request(path));
        assertThat(first.body()).isEqualTo("one");
        String tag = first.headers().firstValue("ETag").orElseThrow();
        assertThat(answer(request(path).header("If-None-Match", tag))).isEqualTo("304");
        install(mod("a", "").resource("static/a/caf\u00e9 {1}.txt", "two"));
        assertThat(answer(request(path).header("If-None-Match", tag))).isEqualTo("two");
        assertThat(List.of(get("/host.txt"), get("/manifest.json"))).containsExactly("the host's", "404");
    }

    @Test
    void aSessionsBeanThatIsNotSerializableBeginsAnewWithAnUpdate() {
        TestJar cart = mod("a", """
        @Component @org.springframework.web.context.annotation.SessionScope class Cart { int n; int add() { return ++n; } @jakarta.annotation.PreDestroy void end() {} }
        @RestController class Web { final Cart cart; Web(Cart cart) { this.cart = cart; } @GetMapping("/add") int add() { return cart.add(); } }""");
        install(cart);
        String cookie = send(request("/add"))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");
        assertThat(answer(request("/add").header("Cookie", cookie))).isEqualTo("2");
        install(cart.resource("second.txt", ""));
        assertThat(answer(request("/add").header("Cookie", cookie))).isEqualTo("1");
    }

    @Test
    void aPreflightReachesTheModsOwnRules() {
        install(answering("a", "@CrossOrigin(\"https://shop.example\") @PutMapping(\"/a\")", "put"));
        Function<String, HttpResponse<String>> from = origin -> send(request("/a")
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "PUT")
                .method("OPTIONS", HttpRequest.BodyPublishers.noBody()));
        assertThat(from.apply("https://shop.example").headers().firstValue("Access-Control-Allow-Origin"))
                .contains("https://shop.example");
        assertThat(from.apply("https://other.example").statusCode()).isEqualTo(403);
    }

    @Test
    void aRequestDuringABrokenUpdateWaitsForTheRollBack() throws Exception {
        install(answering("a", "@GetMapping(\"/a\")", "old"));
        var answer = new CompletableFuture<String>();
        var waiting = new CountDownLatch(1);
        try (Registration noted = lamella.mods().whileWaiting(() -> {
                    waiting.countDown();
                    return () -> {};
                });
                Registration asking = lamella.events().on(ModEvent.class, event -> {
                    if (event.step() == ModEvent.Step.UNLOADED && waiting.getCount() > 0) {
                        answer.completeAsync(() -> get("/a"), task -> new Thread(task).start())
                                .isDone();
                        await().until(() -> waiting.getCount() == 0);
                    }
                })) {
            assertThat(tryToInstall(mod("a", "@Component class Broken { Broken(Discount missing) {} }")))
                    .contains("Discount");
        }
        assertThat(answer.get()).isEqualTo("old");
    }
}
