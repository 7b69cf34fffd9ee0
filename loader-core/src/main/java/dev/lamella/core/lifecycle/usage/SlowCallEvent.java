package dev.lamella.core.lifecycle.usage;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The flight recorder's event for what {@link SlowCalls} logs. */
@Name("dev.lamella.SlowCall")
@Label("Slow Call")
@Description("A call into a mod has run for over five seconds")
@Category("Lamella")
@StackTrace(false)
final class SlowCallEvent extends Event {
    @Label("Mod")
    final String mod;

    @Label("Calling Thread")
    final Thread caller;

    @Label("Place")
    final String place;

    private SlowCallEvent(String mod, Thread caller, String place) {
        this.mod = mod;
        this.caller = caller;
        this.place = place;
    }

    static void record(String mod, Thread caller, String place) {
        new SlowCallEvent(mod, caller, place).commit();
    }
}
