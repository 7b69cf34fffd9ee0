package dev.lamella.spring.guarded.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The application enforces this with an authorization interceptor. */
@Retention(RetentionPolicy.RUNTIME)
public @interface AdminOnly {}
