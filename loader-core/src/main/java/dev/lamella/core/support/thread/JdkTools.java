package dev.lamella.core.support.thread;

import javax.management.MBeanServerFactory;
import jdk.jfr.FlightRecorder;

/** Tells which of the JDK's tools are in use, without starting one, and also in an image that lacks their modules. */
public final class JdkTools {
    private JdkTools() {}

    /** Whether anybody has started the flight recorder. Before that, the first use of an event class would start much of it. */
    public static boolean mayBeRecording() {
        return has("jdk.jfr") && FlightRecorder.isInitialized();
    }

    /** Whether anybody has made an MBean server, as the JMX agent does when a client attaches. */
    public static boolean hasMBeanServer() {
        return has("jdk.management")
                && !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }

    private static boolean has(String module) {
        return ModuleLayer.boot().findModule(module).isPresent();
    }
}
