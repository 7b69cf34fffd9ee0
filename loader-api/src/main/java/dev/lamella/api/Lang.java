package dev.lamella.api;

import org.jspecify.annotations.Nullable;

/** Looks up a mod's translated texts, from {@code lang/<locale>.json} in its folder or its entry jar. */
public interface Lang {
    /**
     * Returns the text of a key. The key is looked up in the runtime's locale, then in that locale's language, and then
     * in {@code en_US}. If none of them has it, the key itself is the text. {@code {0}}, {@code {1}} and so on stand
     * for the arguments; no other character is special.
     */
    String text(String key, @Nullable Object... args);
}
