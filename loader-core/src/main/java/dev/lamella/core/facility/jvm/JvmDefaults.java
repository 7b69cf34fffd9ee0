package dev.lamella.core.facility.jvm;

import dev.lamella.core.loading.layer.SharedModules;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.Thread.UncaughtExceptionHandler;
import java.lang.invoke.MethodHandles.Lookup;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.ResponseCache;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import javax.security.auth.login.Configuration;
import org.jspecify.annotations.Nullable;

/** Sets the JVM's defaults for a mod, each as a {@link GlobalValue}. */
public final class JvmDefaults {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.lang.System setIn setOut setErr
            java.lang.Thread+ setDefaultUncaughtExceptionHandler
            java.net.Authenticator+ setDefault
            java.net.CookieHandler+ setDefault
            java.net.ProxySelector+ setDefault
            java.net.ResponseCache+ setDefault
            java.util.Locale setDefault
            java.util.TimeZone+ setDefault
            javax.security.auth.login.Configuration+ setConfiguration
            """;

    private JvmDefaults() {}

    /** Whether {@link #undo} may have anything to do. */
    public static boolean mayHaveSet(ModEffects mod, SharedModules shared) {
        return !GlobalValue.isNoneSet()
                || mod.owns(Thread.getDefaultUncaughtExceptionHandler())
                || usesNetworkDefaults(shared);
    }

    private static boolean usesNetworkDefaults(SharedModules shared) {
        return shared.isUsed("java.net.Authenticator") || shared.isUsed("java.net.CookieHandler");
    }

    /** Undoes every {@link GlobalValue} of a mod. Scripts and dynamic languages set these through reflection. */
    public static void undo(ModEffects mod, SharedModules shared) {
        uncaught().attributeByClass(mod, null);
        if (usesNetworkDefaults(shared)) {
            authenticator().attributeByClass(mod, null);
            cookies().attributeByClass(mod, null);
        }
        GlobalValue.undoAll(mod);
    }

    public static void setIn(InputStream value, Lookup caller) {
        in().set(value, caller);
    }

    public static void setOut(PrintStream value, Lookup caller) {
        out().set(value, caller);
    }

    public static void setErr(PrintStream value, Lookup caller) {
        err().set(value, caller);
    }

    public static void setDefaultUncaughtExceptionHandler(@Nullable UncaughtExceptionHandler value, Lookup caller) {
        uncaught().set(value, caller);
    }

    public static void setDefault(@Nullable Authenticator value, Lookup caller) {
        authenticator().set(value, caller);
    }

    public static void setDefault(@Nullable CookieHandler value, Lookup caller) {
        cookies().set(value, caller);
    }

    public static void setDefault(@Nullable ProxySelector value, Lookup caller) {
        new GlobalValue<@Nullable ProxySelector>(
                        ProxySelector.class, ProxySelector::getDefault, ProxySelector::setDefault)
                .set(value, caller);
    }

    public static void setDefault(@Nullable ResponseCache value, Lookup caller) {
        new GlobalValue<@Nullable ResponseCache>(
                        ResponseCache.class, ResponseCache::getDefault, ResponseCache::setDefault)
                .set(value, caller);
    }

    public static void setDefault(@Nullable TimeZone value, Lookup caller) {
        new GlobalValue<@Nullable TimeZone>(TimeZone.class, TimeZone::getDefault, TimeZone::setDefault)
                .set(value, caller);
    }

    public static void setConfiguration(@Nullable Configuration value, Lookup caller) {
        new GlobalValue<@Nullable Configuration>(
                        Configuration.class, JvmDefaults::loginConfiguration, Configuration::setConfiguration)
                .set(value, caller);
    }

    private static @Nullable Configuration loginConfiguration() {
        try {
            return Configuration.getConfiguration();
        } catch (SecurityException noneIsConfigured) {
            return null;
        }
    }

    /** It sets the locale of each category too. */
    public static void setDefault(Locale value, Lookup caller) {
        Objects.requireNonNull(value);
        for (Locale.Category category : Locale.Category.values()) {
            setDefault(category, value, caller);
        }
        new GlobalValue<Locale>(Locale.class, Locale::getDefault, JvmDefaults::setLocaleAlone).set(value, caller);
    }

    public static void setDefault(Locale.Category category, Locale value, Lookup caller) {
        new GlobalValue<Locale>(category, () -> Locale.getDefault(category), next -> Locale.setDefault(category, next))
                .set(value, caller);
    }

    private static void setLocaleAlone(Locale value) {
        Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(value);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        Locale.setDefault(Locale.Category.FORMAT, format);
    }

    private static GlobalValue<InputStream> in() {
        return new GlobalValue<>("System.in", () -> System.in, System::setIn);
    }

    static GlobalValue<PrintStream> out() {
        return new GlobalValue<>("System.out", () -> System.out, System::setOut);
    }

    static GlobalValue<PrintStream> err() {
        return new GlobalValue<>("System.err", () -> System.err, System::setErr);
    }

    static GlobalValue<@Nullable UncaughtExceptionHandler> uncaught() {
        return new GlobalValue<>(
                "the default handler of uncaught exceptions",
                Thread::getDefaultUncaughtExceptionHandler,
                Thread::setDefaultUncaughtExceptionHandler);
    }

    private static GlobalValue<@Nullable Authenticator> authenticator() {
        return new GlobalValue<>(Authenticator.class, Authenticator::getDefault, Authenticator::setDefault);
    }

    private static GlobalValue<@Nullable CookieHandler> cookies() {
        return new GlobalValue<>(CookieHandler.class, CookieHandler::getDefault, CookieHandler::setDefault);
    }
}
