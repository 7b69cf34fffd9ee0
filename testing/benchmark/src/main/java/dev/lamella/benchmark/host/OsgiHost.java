package dev.lamella.benchmark.host;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Whichever OSGi framework is on the class path, through the standard launch API. */
@SuppressWarnings("NullAway.Init")
public final class OsgiHost extends Host {
    private Framework framework;
    private Path dir;

    public static void main(String[] args) {
        new OsgiHost().serve(args);
    }

    @Override
    void start(Path dir, Path storage) throws BundleException {
        this.dir = dir;
        framework = ServiceLoader.load(FrameworkFactory.class)
                .iterator()
                .next()
                .newFramework(Map.of(Constants.FRAMEWORK_STORAGE, storage.toString()));
        framework.init();
        BundleContext context = framework.getBundleContext();
        // With a warm cache the bundles are installed already, and marked to be started.
        if (context.getBundles().length == 1) {
            List<Bundle> bundles = new ArrayList<>();
            for (File jar : sortedMods(dir)) {
                bundles.add(context.installBundle(jar.toURI().toString()));
            }
            for (Bundle bundle : bundles) {
                bundle.start();
            }
        }
        framework.start();
    }

    /** No bundle is wired to this one, so there is nothing to refresh. */
    @Override
    void reload(String mod) throws BundleException {
        framework
                .getBundleContext()
                .getBundle(dir.resolve("mods/" + mod + ".jar").toFile().toURI().toString())
                .update();
    }

    @Override
    void stop() throws BundleException, InterruptedException {
        framework.stop();
        framework.waitForStop(0);
    }
}
