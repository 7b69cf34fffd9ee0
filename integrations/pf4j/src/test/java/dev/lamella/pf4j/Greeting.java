package dev.lamella.pf4j;

import org.pf4j.ExtensionPoint;

/** The host's extension point. */
public interface Greeting extends ExtensionPoint {
    String text();

    /** The host's own extension. */
    @org.pf4j.Extension(ordinal = 5)
    final class OfTheHost implements Greeting {
        @Override
        public String text() {
            return "host";
        }
    }
}
