package dev.lamella.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a setting, and everything nested in it, that the console command {@code config MOD KEY VALUE} may change while
 * the mod runs. The change lasts until the mod's next load, unless it is saved. A runtime that watches its files also
 * applies an edit of the setting in the file.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Live {}
