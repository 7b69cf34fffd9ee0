package dev.lamella.core.facility.jvm;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.text.ErrorText;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.ResourceBundle.Control;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;
import org.slf4j.spi.SLF4JServiceProvider;

/** Makes calls that would fail in a mod behave as they do on a class path. There is nothing to undo. */
public final class ClassPathCalls {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.util.ResourceBundle+ getBundle
            org.slf4j.LoggerFactory getILoggerFactory
            """;

    private @Nullable ILoggerFactory ownBackEnd;

    private ClassPathCalls() {}

    public static ResourceBundle getBundle(String name, Control control, Lookup caller) throws Throwable {
        return getBundle(name, Locale.getDefault(), control, caller);
    }

    public static ResourceBundle getBundle(String name, Locale locale, Control control, Lookup caller)
            throws Throwable {
        return getBundle(name, locale, ModEffects.of(caller).loader, control, caller);
    }

    /** The JDK refuses a {@code Control} from a named module, which an entry jar is. */
    public static ResourceBundle getBundle(
            String name, Locale locale, ClassLoader loader, Control control, Lookup caller) throws Throwable {
        MethodType type = MethodType.methodType(
                ResourceBundle.class, String.class, Locale.class, ClassLoader.class, Control.class);
        return (ResourceBundle) ModEffects.of(caller)
                .loader
                .unnamedLookup()
                .findStatic(ResourceBundle.class, "getBundle", type)
                .invoke(name, locale, loader, control);
    }

    /**
     * Returns the mod's own logging back end, if the mod ships one. Code that asks for the factory intends to cast it
     * to its back end's class and configure it. The loggers from {@code getLogger} keep writing to the runtime's log.
     */
    public static ILoggerFactory getILoggerFactory(Lookup caller) {
        ModEffects mod = ModEffects.of(caller);
        return mod.part(ClassPathCalls.class, unused -> new ClassPathCalls()).backEnd(mod);
    }

    private synchronized ILoggerFactory backEnd(ModEffects mod) {
        if (ownBackEnd == null) {
            // A back end may ask for the factory while it starts.
            ownBackEnd = LoggerFactory.getILoggerFactory();
            ownBackEnd = ownProvider(mod)
                    .map(provider -> {
                        provider.initialize();
                        return provider.getLoggerFactory();
                    })
                    .filter(factory -> !(factory instanceof NOPLoggerFactory))
                    .orElse(ownBackEnd);
        }
        return ownBackEnd;
    }

    private static Optional<SLF4JServiceProvider> ownProvider(ModEffects mod) {
        String file = ModContent.SERVICES + SLF4JServiceProvider.class.getName();
        try {
            for (ModContent jar : mod.loader.layer().snapshot().contents()) {
                for (String provider : jar.has(file) ? JarModule.classesIn(jar, file) : List.<String>of()) {
                    return Optional.of(mod.loader.layer().instantiate(SLF4JServiceProvider.class, provider));
                }
            }
        } catch (Exception | LinkageError e) {
            mod.scope.logger().warn("Its own back end for SLF4J cannot be used: {}", ErrorText.describe(e));
        }
        return Optional.empty();
    }
}
