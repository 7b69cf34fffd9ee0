package dev.lamella.sample.shout;

import dev.lamella.sample.host.api.Filter;
import java.util.Locale;

/** Says it louder. */
public final class Shout implements Filter {
    public Shout() {}

    @Override
    public String apply(String text) {
        return text.toUpperCase(Locale.ROOT) + "!";
    }
}
