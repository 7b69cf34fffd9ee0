package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The process's own streams, in UTF-8, whatever becomes of {@code System.in}, {@code out} and {@code err}. */
public record StandardStreams(InputStream in, PrintStream out, PrintStream err) {
    public static StandardStreams open() {
        return new StandardStreams(
                new FileInputStream(FileDescriptor.in),
                print(new FileOutputStream(FileDescriptor.out)),
                print(new FileOutputStream(FileDescriptor.err)));
    }

    /** Whether a person is at a terminal that can do more than print. */
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on 17, and again on 25.
    public static boolean isTerminal() {
        java.io.Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            // From Java 22 on, there may be a console without a terminal.
            return Runtime.version().feature() < 22
                    || (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal", e);
        }
    }

    public static boolean wantsColour() {
        return isTerminal()
                && Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
    }

    /** Replies on these streams. */
    public Replies replies(boolean json) {
        return json ? new JsonReplies(out) : new PlainReplies(out, err, wantsColour());
    }

    /**
     * Takes standard output away from the rest of the process, so that not even native code or a child process can
     * write to it. That needs a second way to the stream, which Linux has for a pipe; any other output stays shared.
     */
    public StandardStreams withPrivateOutput() {
        Path descriptor = Path.of("/proc/self/fd/1");
        try {
            if (!Files.readSymbolicLink(descriptor).toString().startsWith("pipe:")) {
                return this;
            }
            PrintStream reopened = print(new FileOutputStream(descriptor.toFile(), true));
            out.close(); // The JDK points the descriptor at /dev/null.
            return new StandardStreams(in, reopened, err);
        } catch (IOException e) {
            return this;
        }
    }

    /** These streams, with another way to standard error. */
    public StandardStreams withError(OutputStream error) {
        return new StandardStreams(in, out, print(error));
    }

    private static PrintStream print(OutputStream stream) {
        return new PrintStream(new BufferedOutputStream(stream), true, UTF_8);
    }
}
