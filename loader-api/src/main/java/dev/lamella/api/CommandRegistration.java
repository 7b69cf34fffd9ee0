package dev.lamella.api;

import java.util.Collection;
import java.util.function.Function;

/** A registered command whose arguments are a record. */
public interface CommandRegistration extends Registration {
    /**
     * Sets the values that Tab completion offers for a record component, in place of an enum's constants. The values do
     * not limit what may be typed. {@code values} is called at each completion, on any thread, and what it throws is
     * logged.
     *
     * @return this registration
     * @throws IllegalArgumentException if the record has no such component, or the component is a flag
     */
    CommandRegistration suggest(String component, Function<? super Sender, ? extends Collection<String>> values);
}
