package dev.lamella.runtime.log;

import dev.lamella.runtime.text.Text;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Gives each mod a share of the log a minute, so that one cannot bury the others' lines or fill a disk. */
final class FloodGate {
    static final int CHARACTERS_A_MINUTE = 2_000_000;

    private static final long MINUTE_NANOS = 60_000_000_000L;
    private static final Verdict ADMITTED = new Verdict(true, null);
    private static final Verdict DROPPED = new Verdict(false, null);

    // Errors have a share of their own, so that a mod's failure is heard over its chatter.
    private final Map<String, Share> errors = new HashMap<>();
    private final Map<String, Share> chatter = new HashMap<>();

    /** Whether to write a message, and what to tell the reader first. */
    record Verdict(boolean admitted, @Nullable String notice) {}

    private static final class Share {
        final long since;
        long used;
        long dropped;

        Share(long since) {
            this.since = since;
        }
    }

    synchronized Verdict admit(String mod, Level level, int size, long nowNanos) {
        Map<String, Share> shares = level == Level.ERROR ? errors : chatter;
        Share share = shares.get(mod);
        if (share == null || nowNanos - share.since >= MINUTE_NANOS) {
            var fresh = new Share(nowNanos);
            fresh.used = size;
            shares.put(mod, fresh);
            return share == null || share.dropped == 0
                    ? ADMITTED
                    : new Verdict(true, "The log dropped " + Text.count(share.dropped, "message") + " of this mod.");
        }
        share.used += size;
        if (share.used <= CHARACTERS_A_MINUTE) {
            return ADMITTED;
        }
        return share.dropped++ > 0
                ? DROPPED
                : new Verdict(
                        false,
                        "This mod is flooding the log, so its messages are dropped for the rest of the minute."
                                + " Quieten it with: log MOD LEVEL");
    }
}
