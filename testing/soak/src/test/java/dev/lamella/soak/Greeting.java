package dev.lamella.soak;

/** The application's extension point for its PF4J plugin. */
public interface Greeting extends org.pf4j.ExtensionPoint {
    String text();
}
