package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** A mod's objects in HTTP sessions. */
@ExtendWith(OutputCaptureExtension.class)
class SessionsTest extends InAnApplication {
    private static final String SHOP = """
            record Item(int n) implements java.io.Serializable {}
            class Plain { int n; }
            @RestController class Page {
                @GetMapping("/add") int add(jakarta.servlet.http.HttpSession session) {
                    if (session.getAttribute("cart") == null) session.setAttribute("cart", Collections.synchronizedList(new ArrayList<Item>()));
                    List<Item> cart = (List<Item>) session.getAttribute("cart");
                    cart.add(new Item(cart.isEmpty() ? 1 : cart.get(0).n()));
                    return cart.size();
                }
                @GetMapping("/wrapped") int wrapped(jakarta.servlet.http.HttpSession session) {
                    if (session.getAttribute("wrapped") == null) session.setAttribute("wrapped", Optional.of(List.of(new Plain())));
                    return ++((Optional<List<Plain>>) session.getAttribute("wrapped")).get().get(0).n;
                }
                @GetMapping("/plain") int plain(jakarta.servlet.http.HttpSession session) {
                    if (session.getAttribute("plain") == null) session.setAttribute("plain", new Plain());
                    return ++((Plain) session.getAttribute("plain")).n;
                }
            }
            """;

    private String newSession(String path) {
        return send(request(path))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";", 0)[0];
    }

    private String getIn(String session, String path) {
        return answer(request(path).header("Cookie", session));
    }

    @Test
    void anObjectIsCarriedThroughAnUpdateAFailedOneAndADisable() {
        install(mod("shop", SHOP));
        String session = newSession("/add");
        install(mod("shop", SHOP + "class Second {}"));
        assertThat(getIn(session, "/add")).isEqualTo("2");

        assertThat(tryToInstall(
                        mod("shop", SHOP + "@Component class Bad { Bad() { throw new IllegalStateException(); } }")))
                .isNotEmpty();
        assertThat(getIn(session, "/add")).isEqualTo("3");

        assertThat(lamella.mods().reactivate("shop").join().problems()).isEmpty();
        assertThat(getIn(session, "/add")).isEqualTo("4");
    }

    @Test
    void whatCannotBeCarriedIsDroppedWithAWarning(CapturedOutput log) {
        install(mod("shop", SHOP));
        String session = newSession("/plain");
        assertThat(getIn(session, "/add")).isEqualTo("1");
        assertThat(getIn(session, "/wrapped")).isEqualTo("1");

        install(mod("shop", SHOP.replace("record Item(int n) implements", "record Item(long n) implements")));

        assertThat(getIn(session, "/plain")).isEqualTo("1");
        assertThat(getIn(session, "/wrapped")).isEqualTo("1");
        assertThat(getIn(session, "/add")).isEqualTo("1");
        assertThat(log.getAll())
                .contains("attribute plain is dropped", "shop.Plain is not Serializable", "attribute cart is dropped");
    }

    @Test
    void noRequestFailsOrLosesAnItemWhileVersionsOverlap() {
        install(overlapping("shop", SHOP));
        String session = newSession("/add");
        var done = new AtomicBoolean();
        var added = new AtomicInteger(1);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Void>> clients = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> {
                            while (!done.get()) {
                                assertThat(send(request("/add").header("Cookie", session))
                                                .statusCode())
                                        .isEqualTo(200);
                                added.incrementAndGet();
                            }
                        },
                        threads))
                .limit(3)
                .toList();
        threads.shutdown();

        try {
            for (int i = 0; i < 6; i++) {
                assertThat(lamella.mods().reload("shop").join().problems()).isEmpty();
            }
        } finally {
            done.set(true);
        }

        clients.forEach(CompletableFuture::join);
        assertThat(getIn(session, "/add")).isEqualTo(String.valueOf(added.get() + 1));
    }

    @Test
    void aSerializableBeanOfTheSessionIsCarriedAndInjectedAgain() {
        install(mod("shop", """
                @Component @org.springframework.web.context.annotation.SessionScope class Cart implements java.io.Serializable {
                    @Autowired transient ModContext mod;
                    int n;
                    String add() { return mod.name() + ++n; }
                }
                @RestController record Page(Cart cart) { @GetMapping("/add") String add() { return cart.add(); } }"""));
        String session = newSession("/add");

        assertThat(lamella.mods().reload("shop").join().problems()).isEmpty();

        assertThat(getIn(session, "/add")).isEqualTo("shop2");
    }
}
