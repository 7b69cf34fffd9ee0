package dev.lamella.runtime.log;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Gives SLF4J a Logback that is not configured. Logback's own provider first searches for a file, for 30 ms. */
public final class BareLogback implements SLF4JServiceProvider {
    private final LoggerContext context = new LoggerContext();
    private final IMarkerFactory markers = new BasicMarkerFactory();

    /** Called by SLF4J. */
    public BareLogback() {
        context.setMDCAdapter(new LogbackMDCAdapter());
    }

    /** Makes this SLF4J's provider. Call it once, before any logger is asked for. */
    static LoggerContext install() {
        System.setProperty("slf4j.provider", BareLogback.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        // A relocated copy of SLF4J inside some library would obey it too.
        System.clearProperty("slf4j.provider");
        return context;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return context;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context.getMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {
        context.start();
    }
}
