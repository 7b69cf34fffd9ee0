package dev.lamella.core.loading.layer;

import java.sql.DriverManager;
import javax.imageio.ImageIO;

/**
 * Initialises the parts of the JDK that keep the context class loader of their first caller. That caller must not be a
 * mod.
 */
final class JdkInitializer {
    private JdkInitializer() {}

    /** Initialises the class with the runtime's loader, if it is one of those parts. */
    static void initialize(String className) {
        boolean isJdbc = className.equals("java.sql.DriverManager");
        if (!isJdbc && !className.equals("javax.imageio.ImageIO")) {
            return;
        }
        Thread thread = Thread.currentThread();
        ClassLoader mods = thread.getContextClassLoader();
        thread.setContextClassLoader(JdkInitializer.class.getClassLoader());
        try {
            if (isJdbc) {
                // It searches for drivers just once, and would miss the host's.
                DriverManager.getDrivers();
            } else {
                // It keeps that loader, and with it the mod.
                ImageIO.getUseCache();
            }
        } catch (LinkageError e) {
            // A JDK without the native libraries for images; the mod will be told in the same way.
        } finally {
            thread.setContextClassLoader(mods);
        }
    }
}
