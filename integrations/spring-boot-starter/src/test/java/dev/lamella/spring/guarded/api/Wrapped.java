package dev.lamella.spring.guarded.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The application enforces this with a bean post-processor. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Wrapped {}
