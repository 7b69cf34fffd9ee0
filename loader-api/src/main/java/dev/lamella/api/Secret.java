package dev.lamella.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a setting, and all inside it, whose value the runtime never shows or logs. So is any setting or key of a map
 * with {@code password}, {@code secret}, {@code token} or {@code apiKey} in its name, in any letter case.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Secret {}
