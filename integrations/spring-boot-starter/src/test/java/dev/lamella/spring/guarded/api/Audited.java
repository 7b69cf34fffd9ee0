package dev.lamella.spring.guarded.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The application enforces this with an interceptor of Spring MVC. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Audited {}
