package dev.lamella.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.logging.LogManager;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sends {@code java.util.logging}, and so {@code System.Logger}, to the log. The JDK makes one when it is first used. */
public final class JulBridge {
    private static final String PROPERTY = "java.util.logging.config.class";

    /** Called by the JDK. */
    public JulBridge() throws IOException {
        String settings = "handlers=" + SLF4JBridgeHandler.class.getName();
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(settings.getBytes(UTF_8)));
    }

    /** Does nothing if the operator has configured that log. */
    static void announce() {
        if (System.getProperty(PROPERTY) == null && System.getProperty("java.util.logging.config.file") == null) {
            System.setProperty(PROPERTY, JulBridge.class.getName());
        }
    }
}
