package dev.lamella.spring.guarded;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An annotation that the application does not share with its mods. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Internal {}
