package dev.lamella.api;

import org.jspecify.annotations.Nullable;

/** Looks up a mod's translated texts, from {@code lang/<locale>.json} in its folder or its entry jar. */
public interface Lang {
    /**
     * The text of a key in the runtime's locale, else in its language, else in {@code en_US}, else the key itself.
     * {@code {0}}, {@code {1}} and so on stand for the arguments; no other character is special.
     */
    String text(String key, @Nullable Object... args);
}
