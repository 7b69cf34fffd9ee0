package dev.lamella.core.story;

import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.lamella.core.fixture.InAHome;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/** A host's log back end is other people's code on the runtime's own path, and the easiest way to a fault there. */
class BrokenLogTest extends InAHome {
    private final LoggerContext logback = (LoggerContext) LoggerFactory.getILoggerFactory();

    private void breakTheLog() {
        logback.addTurboFilter(new TurboFilter() {
            @Override
            public FilterReply decide(
                    Marker marker,
                    ch.qos.logback.classic.Logger logger,
                    ch.qos.logback.classic.Level level,
                    String format,
                    Object[] arguments,
                    Throwable error) {
                throw new IllegalStateException("the log is broken");
            }
        });
    }

    @AfterEach
    void mendTheLog() {
        logback.resetTurboFilterList();
    }

    @Test
    void aShutdownStopsEveryModAndFreesTheHome() {
        home.add(
                mod("a"),
                mod("b").onDisable(BOOM)
                        .onUnload("throw new ModRefusal(\"no\");")
                        .onEnable("mod.own(() -> { " + BOOM + " });"));
        start();
        breakTheLog();
        lamella.close();
        assertThat(home.trace("disable", "unload")).containsExactly("b:disable", "a:disable", "b:unload", "a:unload");
        mendTheLog();
        start();
    }

    @Test
    void aRollBackBringsEveryModBack() {
        home.add(mod("a"), mod("b").needs("a").onEnable("if (m.a.api.Api.id().equals(\"two\")) " + BOOM));
        start();
        home.add(mod("a").tag("two").onDisable(BOOM).onUnload(BOOM));
        breakTheLog();
        refused("reload a", CALLBACK_FAILED).mentioning("b failed in onEnable");
        assertThat(states()).isEqualTo("a=enabled b=enabled");
        assertThat(home.trace("enable")).endsWith("a:enable", "b:enable");
    }
}
