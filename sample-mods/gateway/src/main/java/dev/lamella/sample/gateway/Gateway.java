package dev.lamella.sample.gateway;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.Services;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executors;

/** Gives a request for {@code /shop/cart} to the {@link HttpHandler} that a mod provides under the name {@code /shop}. */
public final class Gateway implements ModEntry {
    private static final String ROUTER = "gateway";

    /** With the port 0, the system picks a free one. */
    record Settings(int port) {}

    @Override
    public void onEnable(ModContext mod) {
        Services services = mod.services();
        services.provide(ROUTER, HttpHandler.class, exchange -> route(services, exchange));
        // The server outlives this version, so it gets the router's handle, which leads to whichever version is
        // current.
        HttpHandler router = services.find(ROUTER, HttpHandler.class).orElseThrow();
        int port = mod.config(new Settings(8081)).get().port();
        HttpServer server = mod.keepOpen("port " + port, () -> open(port, router));
        String address = "http://localhost:" + server.getAddress().getPort();
        mod.commands().register("gateway", "Shows the gateway's address", args -> address);
    }

    private static HttpServer open(int port, HttpHandler router) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 200);
        server.createContext("/", router);
        server.setExecutor(Executors.newFixedThreadPool(8));
        server.start();
        return server;
    }

    /** It looks the handler up for each request, since a look-up waits for a mod that is restarting. */
    private static void route(Services services, HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            int end = path.indexOf('/', 1);
            Optional<HttpHandler> handler = services.find(end < 0 ? path : path.substring(0, end), HttpHandler.class);
            if (handler.isPresent()) {
                handler.get().handle(exchange);
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }
}
