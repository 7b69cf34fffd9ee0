package dev.lamella.core;

/** Closes a runtime when the JVM exits, unless it has been closed before. */
final class ExitHook extends Thread implements AutoCloseable {
    private final Lamella lamella;

    ExitHook(Lamella lamella) {
        super("lamella-shutdown");
        this.lamella = lamella;
        Runtime.getRuntime().addShutdownHook(this);
    }

    @Override
    public void run() {
        lamella.close();
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(this);
        } catch (IllegalStateException e) {
            // The JVM is exiting, and this hook is what closes the runtime.
        }
    }
}
