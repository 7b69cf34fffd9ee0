package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.sql.Driver;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.imageio.spi.IIORegistry;

/** A mod's JDBC drivers and ImageIO plug-ins. They register themselves, and are found again by their classes. Each method runs mod code. */
public final class DiscoveredPlugins {
    private DiscoveredPlugins() {}

    /** {@link DriverManager} knows a driver only once its class is initialised. */
    public static void registerDrivers(ModEffects mod, List<String> drivers) {
        for (String driver : drivers) {
            try {
                Class.forName(driver, true, mod.loader);
            } catch (ClassNotFoundException | LinkageError e) {
                mod.scope
                        .logger()
                        .warn("The JDBC driver {} cannot be used: {}", Text.printable(driver), ErrorText.describe(e));
            }
        }
    }

    /** {@link DriverManager} shows a driver only to code that can see its class. */
    public static void deregisterDrivers(ModEffects mod) throws Throwable {
        Lookup inside = mod.loader.unnamedLookup();
        MethodHandle list =
                inside.findStatic(DriverManager.class, "getDrivers", MethodType.methodType(Enumeration.class));
        MethodHandle deregister = inside.findStatic(
                DriverManager.class, "deregisterDriver", MethodType.methodType(void.class, Driver.class));
        // Listing the drivers initialises any class in this loader that has the same name as another mod's driver, and
        // that class then registers itself too.
        list.invoke();
        for (Object driver : Collections.list((Enumeration<?>) list.invoke())) {
            if (driver.getClass().getClassLoader() == mod.loader) {
                deregister.invoke(driver);
            }
        }
    }

    public static void deregisterImageFormats(ModEffects mod) {
        IIORegistry registry = IIORegistry.getDefaultInstance();
        List<Object> providers = new ArrayList<>();
        registry.getCategories()
                .forEachRemaining(category ->
                        registry.getServiceProviders(category, false).forEachRemaining(providers::add));
        providers.stream().filter(mod::owns).forEach(registry::deregisterServiceProvider);
    }
}
