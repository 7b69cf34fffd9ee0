package dev.lamella.engine.mod;

import dev.lamella.api.Live;
import dev.lamella.engine.App;
import java.time.Duration;
import java.util.List;

/**
 * The engine's {@code config/config.json}.
 *
 * @param ticksPerSecond the fixed rate of the tick
 * @param framesPerSecond the rate of the render step, on a client or a host
 * @param autoStart whether the engine leaves the main menu on its own
 * @param profile whether the profiler measures
 * @param callTimeout how long a remote call or a console method's stage may take
 * @param apps the start configuration
 * @param secret what a client and its server must share in order to connect
 * @param serverSecret what the servers must share in order to connect to each other
 */
public record Settings(
        int ticksPerSecond,
        int framesPerSecond,
        boolean autoStart,
        @Live boolean profile,
        Duration callTimeout,
        List<App> apps,
        String secret,
        String serverSecret) {
    static final Settings DEFAULTS = new Settings(20, 60, true, false, Duration.ofSeconds(10), List.of(), "", "");
    private static final int FASTEST = 1000;

    public Settings {
        if (Math.min(ticksPerSecond, framesPerSecond) < 1 || Math.max(ticksPerSecond, framesPerSecond) > FASTEST) {
            throw new IllegalArgumentException("ticksPerSecond and framesPerSecond must be from 1 to " + FASTEST);
        }
        if (callTimeout.isNegative() || callTimeout.isZero()) {
            throw new IllegalArgumentException("callTimeout must be above 0");
        }
    }
}
