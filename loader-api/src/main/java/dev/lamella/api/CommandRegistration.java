package dev.lamella.api;

import java.util.Collection;
import java.util.function.Function;

/** A registered command whose arguments are a record. */
public interface CommandRegistration extends Registration {
    /**
     * Has Tab offer these values for a component, in place of an enum's constants. They do not limit what may be typed.
     * {@code values} is asked at each Tab, on any thread, and what it throws is logged.
     *
     * @return this registration
     * @throws IllegalArgumentException if the record has no such component, or it is a flag
     */
    CommandRegistration suggest(String component, Function<? super Sender, ? extends Collection<String>> values);
}
