package dev.lamella.benchmark.live;

import dev.lamella.benchmark.live.api.Counter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginManager;
import org.pf4j.PluginState;

/** PF4J, with {@code getExtensions} for each call. */
public final class Pf4jLiveHost extends LiveHost {
    private final PluginManager manager = new JarPluginManager(INSTALLED.getParent());

    public static void main(String[] args) {
        new Pf4jLiveHost().measure(args);
    }

    @Override
    void start() {
        manager.loadPlugins();
        manager.startPlugins();
    }

    @Override
    boolean update(String version) throws IOException {
        boolean started = replace(version);
        if (!started && !replace(SOUND)) {
            throw new IllegalStateException("The old version did not start again");
        }
        return started;
    }

    private boolean replace(String version) throws IOException {
        manager.unloadPlugin("counter");
        install(version);
        return manager.startPlugin(manager.loadPlugin(INSTALLED)) == PluginState.STARTED;
    }

    @Override
    @Nullable
    Counter counter() {
        List<Counter> found = manager.getExtensions(Counter.class);
        return found.isEmpty() ? null : found.get(0);
    }
}
