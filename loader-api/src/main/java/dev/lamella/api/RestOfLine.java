package dev.lamella.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the last positional component of a command's record, a {@code String} or an {@code Optional} of one, that takes
 * the remaining text as it was typed, with its spaces and quotes. The quotes are removed only if one pair of them
 * encloses the whole text. The command's options are still recognised as options.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface RestOfLine {}
