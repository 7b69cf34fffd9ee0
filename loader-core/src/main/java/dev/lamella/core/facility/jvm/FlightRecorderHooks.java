package dev.lamella.core.facility.jvm;

import dev.lamella.core.loading.layer.JdkInitializer;
import java.lang.invoke.MethodHandles.Lookup;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;

/** Notes the listeners and periodic events that a mod's code gives to the flight recorder, and removes them. */
public final class FlightRecorderHooks {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = "jdk.jfr.FlightRecorder addListener addPeriodicEvent getFlightRecorder";

    private final WeakBag<Object> added = new WeakBag<>();

    private FlightRecorderHooks() {}

    private static void note(Object hook, Lookup caller) {
        ModEffects.of(caller)
                .part(FlightRecorderHooks.class, unused -> new FlightRecorderHooks())
                .added
                .add(hook);
    }

    public static FlightRecorder getFlightRecorder(Lookup caller) {
        JdkInitializer.initialize(Recording.class.getName());
        return FlightRecorder.getFlightRecorder();
    }

    public static void addListener(FlightRecorderListener listener, Lookup caller) {
        FlightRecorder.addListener(listener);
        note(listener, caller);
    }

    public static void addPeriodicEvent(Class<? extends Event> event, Runnable hook, Lookup caller) {
        FlightRecorder.addPeriodicEvent(event, hook);
        note(hook, caller);
    }

    public void removeAll() {
        added.all(FlightRecorderListener.class).forEach(FlightRecorder::removeListener);
        added.takeAll(Runnable.class).forEach(FlightRecorder::removePeriodicEvent);
    }
}
