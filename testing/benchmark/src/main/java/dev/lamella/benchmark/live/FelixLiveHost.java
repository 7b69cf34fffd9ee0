package dev.lamella.benchmark.live;

import dev.lamella.benchmark.live.api.Counter;
import java.io.IOException;
import java.util.Map;
import org.apache.felix.framework.FrameworkFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.util.tracker.ServiceTracker;

/** Felix, with a {@link ServiceTracker} that is asked for each call. */
@SuppressWarnings("NullAway.Init")
public final class FelixLiveHost extends LiveHost {
    private Bundle bundle;
    private ServiceTracker<Counter, Counter> tracker;

    public static void main(String[] args) {
        new FelixLiveHost().measure(args);
    }

    @Override
    void start() throws BundleException {
        Framework felix = new FrameworkFactory()
                .newFramework(Map.of(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, Counter.class.getPackageName()));
        felix.start();
        bundle = felix.getBundleContext().installBundle(INSTALLED.toUri().toString());
        bundle.start();
        tracker = new ServiceTracker<>(felix.getBundleContext(), Counter.class, null);
        tracker.open();
    }

    @Override
    boolean update(String version) throws IOException, BundleException {
        install(version);
        try {
            bundle.update();
            if (bundle.getState() == Bundle.ACTIVE) {
                return true;
            }
        } catch (BundleException e) {
            // The activator has thrown, and the bundle is left stopped.
        }
        install(SOUND);
        bundle.update();
        bundle.start();
        return false;
    }

    @Override
    @Nullable
    Counter counter() {
        return tracker.getService();
    }
}
