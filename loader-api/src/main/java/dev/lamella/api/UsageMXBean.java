package dev.lamella.api;

import java.util.List;

/** What a JMX client sees of a runtime, under the name {@code dev.lamella:type=Usage,home="..."}. */
public interface UsageMXBean {
    /** Measures the mods for two seconds, as {@link Mods#usage} does. */
    List<ModUsage> getUsage();
}
