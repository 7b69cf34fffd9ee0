package dev.lamella.runtime.text;

import java.io.PrintStream;
import java.io.Writer;
import java.nio.CharBuffer;

/** Prints text as {@link Text#line(String)} escapes it, a piece at a time, since escaping can make it six times as long. */
public final class EscapingWriter extends Writer {
    private static final int PIECE = 8192;

    private final PrintStream out;
    private final StringBuilder unescaped = new StringBuilder();
    private final StringBuilder ready = new StringBuilder();
    private boolean midLine;

    public EscapingWriter(PrintStream out) {
        this.out = out;
    }

    @Override
    public void write(char[] text, int offset, int length) {
        escape(CharBuffer.wrap(text), offset, offset + length);
    }

    @Override
    public void write(String text, int offset, int length) {
        escape(text, offset, offset + length);
    }

    /** Writes what {@link Text#lines} would give, with the separator between the lines. */
    public void writeLines(String text, String separator) {
        for (var lines = new Lines(text); lines.hasNext(); ) {
            String line = lines.next();
            escape(line, 0, line.length());
            if (lines.hasNext()) {
                writeVerbatim(separator);
            }
        }
    }

    /** Writes our own text, such as a line break or a colour. */
    public void writeVerbatim(String text) {
        escapeFirst(unescaped.length());
        ready.append(text);
        if (ready.length() >= PIECE) {
            printReady();
        }
    }

    @Override
    public void flush() {
        escapeFirst(unescaped.length());
        printReady();
        out.flush();
    }

    /** Drops what was not flushed, and ends a line that a failure cut short. The stream stays open. */
    @Override
    public void close() {
        if (midLine) {
            out.print('\n');
            midLine = false;
        }
    }

    private void escape(CharSequence text, int start, int end) {
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            unescaped.append(c);
            if (unescaped.length() >= PIECE) {
                // Apart, the halves of a pair would each be escaped.
                escapeFirst(unescaped.length() - (Character.isHighSurrogate(c) ? 1 : 0));
                printReady();
            }
        }
    }

    private void escapeFirst(int count) {
        ready.append(Text.line(unescaped.substring(0, count)));
        unescaped.delete(0, count);
    }

    private void printReady() {
        if (!ready.isEmpty()) {
            out.print(ready);
            midLine = ready.charAt(ready.length() - 1) != '\n';
            ready.setLength(0);
        }
    }
}
