package dev.lamella.sample.hello;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;

/** Answers {@code /hello}. It does not depend on the gateway, so neither restarts when the other is updated. */
public final class Hello implements ModEntry {
    record Settings(String greeting) {}

    @Override
    public void onEnable(ModContext mod) {
        byte[] page = (mod.config(new Settings("Hello")).get().greeting() + "\n").getBytes(UTF_8);
        mod.services().provide("/hello", HttpHandler.class, exchange -> {
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
        });
    }
}
