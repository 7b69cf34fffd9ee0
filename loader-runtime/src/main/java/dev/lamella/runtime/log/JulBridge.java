package dev.lamella.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sends {@code java.util.logging}, and so {@code System.Logger}, to the log. The JDK makes one when it is first used. */
public final class JulBridge {
    private static final String PROPERTY = "java.util.logging.config.class";

    /** Called by the JDK. */
    public JulBridge() throws IOException {
        String settings = "handlers=" + SLF4JBridgeHandler.class.getName();
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(settings.getBytes(UTF_8)));
    }

    /** Has the JDK pass on what the most talkative mod may log. It stops the rest itself, before a message is made. */
    static void passOn(String level) {
        if (JulBridge.class.getName().equals(System.getProperty(PROPERTY))) {
            Logger.getLogger("")
                    .setLevel(
                            switch (level) {
                                case "trace" -> Level.ALL;
                                case "debug" -> Level.FINER;
                                default -> Level.INFO;
                            });
        }
    }

    /** Does nothing if the operator has configured that log. */
    static void announce() {
        if (System.getProperty(PROPERTY) == null && System.getProperty("java.util.logging.config.file") == null) {
            System.setProperty(PROPERTY, JulBridge.class.getName());
        }
    }
}
