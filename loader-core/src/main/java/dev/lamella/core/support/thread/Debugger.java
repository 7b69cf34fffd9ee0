package dev.lamella.core.support.thread;

import java.lang.management.ManagementFactory;
import java.util.stream.Stream;

/** Tells whether somebody is debugging this JVM. */
public final class Debugger {
    private Debugger() {}

    /** Whether the JVM was started so that a debugger can attach. */
    static boolean canAttach() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.contains("jdwp"));
    }

    /** No API says so. The JDK's agent has a thread of this name for as long as a debugger is connected. */
    public static boolean isAttached() {
        return canAttach()
                && Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0))
                        .anyMatch(thread -> thread.getThreadName().equals("JDWP Command Reader"));
    }
}
