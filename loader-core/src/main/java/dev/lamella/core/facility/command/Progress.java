package dev.lamella.core.facility.command;

import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.Deadline;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Passes the progress of one command on to its console. Each line gives the command more time, and a line after the reply is dropped. */
public final class Progress implements Consumer<String>, AutoCloseable {
    private final Consumer<String> listener;
    private Duration timeout = Duration.ZERO;
    private volatile Deadline deadline = new Deadline(timeout);
    private UnaryOperator<String> withoutSecrets = UnaryOperator.identity();
    private boolean closed;

    public Progress(Consumer<String> listener) {
        this.listener = listener;
    }

    synchronized void begin(Duration timeout, UnaryOperator<String> withoutSecrets) {
        this.timeout = timeout;
        this.withoutSecrets = withoutSecrets;
        deadline = new Deadline(timeout);
    }

    Deadline deadline() {
        return deadline;
    }

    @Override
    public synchronized void accept(String line) {
        if (!closed) {
            deadline = new Deadline(timeout);
            listener.accept(Text.printable(withoutSecrets.apply(line)));
        }
    }

    /** A mod may keep the sender, so this drops the reference to the mod. */
    @Override
    public synchronized void close() {
        closed = true;
        withoutSecrets = UnaryOperator.identity();
    }
}
