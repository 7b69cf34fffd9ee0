package dev.lamella.core.loading.layer;

import java.sql.DriverManager;
import java.util.Set;
import java.util.prefs.Preferences;
import javax.imageio.ImageIO;
import jdk.jfr.FlightRecorder;

/** Initialises the parts of the JDK that keep the context class loader of their first caller. That caller must not be a mod. */
public final class JdkInitializer {
    private static final Set<String> CLASSES = Set.of(
            "java.sql.DriverManager",
            "javax.imageio.ImageIO",
            "java.util.prefs.Preferences",
            "jdk.jfr.Recording",
            "jdk.jfr.consumer.RecordingStream");

    private JdkInitializer() {}

    /** Initialises the class with the runtime's loader, if it is one of those parts. */
    public static void initialize(String className) {
        if (!CLASSES.contains(className)) {
            return;
        }
        Thread thread = Thread.currentThread();
        ClassLoader mods = thread.getContextClassLoader();
        thread.setContextClassLoader(JdkInitializer.class.getClassLoader());
        try {
            switch (className) {
                // It searches for drivers just once, and would miss the host's.
                case "java.sql.DriverManager" -> DriverManager.getDrivers();
                case "javax.imageio.ImageIO" -> ImageIO.getUseCache();
                // These two make a shutdown hook.
                case "java.util.prefs.Preferences" -> {
                    if (System.getProperty("java.util.prefs.PreferencesFactory") == null) {
                        Preferences.userRoot();
                    }
                }
                default -> FlightRecorder.getFlightRecorder();
            }
        } catch (LinkageError | RuntimeException e) {
            // A JDK that lacks the native part; the mod will be told in the same way.
        } finally {
            thread.setContextClassLoader(mods);
        }
    }
}
