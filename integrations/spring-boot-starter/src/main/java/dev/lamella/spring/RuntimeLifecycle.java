package dev.lamella.spring;

import dev.lamella.core.Lamella;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;

/** Starts the mods after the application's beans are made and before its web server opens, and stops them in the reverse order. */
final class RuntimeLifecycle implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger("lamella");

    private final Lamella lamella;
    private final ConfigurableApplicationContext host;
    private volatile boolean running;

    RuntimeLifecycle(Lamella lamella, ConfigurableApplicationContext host) {
        this.lamella = lamella;
        this.host = host;
    }

    @Override
    public void start() {
        host.getBeansOfType(DataSource.class).forEach(RuntimeLifecycle::connect);
        EventRelay.connect(host, lamella.events(), host.getBean(HostLibraries.class));
        lamella.start();
        running = true;
    }

    /** A pool and its driver keep the stack and the class loader of whoever connects first, so that must be no mod. */
    private static void connect(String name, DataSource source) {
        try {
            source.getConnection().close();
        } catch (SQLException | RuntimeException e) {
            LOG.warn("The data source {} gave no connection before the mods start: {}", name, e.toString());
        }
    }

    @Override
    public void stop() {
        lamella.close();
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public int getPhase() {
        return 0;
    }
}
