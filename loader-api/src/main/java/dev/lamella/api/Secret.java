package dev.lamella.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a setting, and everything nested in it, whose value the runtime never shows or logs. The same holds for any
 * setting or map key with {@code password}, {@code secret}, {@code token} or {@code apiKey} in its name, in any letter
 * case.
 *
 * <p>On a command's argument, it keeps what is typed out of error messages, the console's echo and its history.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Secret {}
