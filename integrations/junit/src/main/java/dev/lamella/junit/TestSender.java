package dev.lamella.junit;

import dev.lamella.api.Sender;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A sender for a test, which has just the permissions that it is given.
 *
 * @param name its name
 * @param permissions what it may do
 * @param locale the language that it reads
 */
public record TestSender(String name, Set<String> permissions, Locale locale) implements Sender {
    /** Copies the set. */
    public TestSender {
        permissions = Set.copyOf(permissions);
    }

    /** One that reads {@code en_US}, as the runtime of a test does. */
    public TestSender(String name, String... permissions) {
        this(name, Set.copyOf(List.of(permissions)), Locale.US);
    }

    /** The same sender, reading another language. */
    public TestSender in(Locale language) {
        return new TestSender(name, permissions, language);
    }

    @Override
    public boolean may(String permission) {
        return permissions.contains(permission);
    }
}
