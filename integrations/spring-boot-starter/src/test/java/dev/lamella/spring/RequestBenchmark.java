package dev.lamella.spring;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Times one request to a mod's controller beside the same request to the application's. The build does not run it. */
class RequestBenchmark extends InAnApplication {
    private static final int WARM_UP_PAIRS = 120_000;
    private static final int TIMED_PAIRS = 30_001;

    @EnableAutoConfiguration
    @RestController
    static class Shop {
        @GetMapping("/app/items/{id}")
        String item(@PathVariable("id") int id) {
            return "item " + id + "\n";
        }

        @Bean
        SecurityFilterChain open(HttpSecurity http) throws Exception {
            return http.authorizeHttpRequests(all -> all.anyRequest().permitAll())
                    .build();
        }
    }

    @Override
    Class<?> host() {
        return Shop.class;
    }

    @Override
    List<String> properties() {
        return List.of("server.tomcat.max-keep-alive-requests=-1");
    }

    @Test
    void compare() throws IOException {
        install(mod("shop", """
                @RestController class Items {
                    @GetMapping("/mod/items/{id}") String item(@PathVariable("id") int id) { return "item " + id + "\\n"; }
                }"""));
        long[] inApplication = new long[TIMED_PAIRS];
        long[] inMod = new long[TIMED_PAIRS];
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(), request("/").build().uri().getPort())) {
            var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            for (int i = 0; i < WARM_UP_PAIRS + TIMED_PAIRS; i++) {
                inApplication[i % TIMED_PAIRS] = nanos(socket, answers, "/app");
                inMod[i % TIMED_PAIRS] = nanos(socket, answers, "/mod");
            }
        }
        System.out.printf(
                "In the application %.1f microseconds, in a mod %.1f: %.2f times%n",
                median(inApplication) / 1e3, median(inMod) / 1e3, median(inMod) / median(inApplication));
    }

    private static long nanos(Socket socket, BufferedReader answers, String prefix) throws IOException {
        long start = System.nanoTime();
        socket.getOutputStream()
                .write(("GET " + prefix + "/items/7 HTTP/1.1\r\nHost: shop\r\n\r\n").getBytes(US_ASCII));
        assertThat(answers.readLine()).startsWith("HTTP/1.1 200");
        while (!answers.readLine().equals("item 7")) {
            // These are the headers.
        }
        return System.nanoTime() - start;
    }

    private static double median(long[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
