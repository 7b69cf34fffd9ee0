package dev.lamella.spring;

import dev.lamella.core.LamellaBuilder;

/** A bean that makes further choices for the runtime before it is opened. */
@FunctionalInterface
public interface LamellaCustomizer {
    /** Runs after the {@link LamellaProperties} have been applied. */
    void customize(LamellaBuilder builder);
}
