package dev.lamella.runtime.console;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits input into lines, in bounded memory. */
final class LineInput {
    /** The longest line that the core accepts. */
    static final int MAX_LENGTH = 65_536;

    private static final char BYTE_ORDER_MARK = 0xfeff;

    private final Reader input;
    private boolean afterReturn;
    private boolean skipping;

    LineInput(Reader input) {
        this.input = new BufferedReader(input);
    }

    /**
     * The next line, or null at the end. A line that is too long is returned as soon as it is one character over, so
     * that it is refused even if it never ends; the rest of it is skipped.
     */
    @Nullable
    String next() throws IOException {
        var line = new StringBuilder();
        for (int c = input.read(); c >= 0; c = input.read()) {
            boolean secondHalfOfBreak = afterReturn && c == '\n';
            afterReturn = c == '\r';
            if (secondHalfOfBreak || (c == BYTE_ORDER_MARK && line.isEmpty())) {
                continue;
            }
            boolean ends = c == '\n' || c == '\r';
            if (skipping) {
                skipping = !ends;
            } else if (ends) {
                return line.toString();
            } else if (line.append((char) c).length() > MAX_LENGTH) {
                skipping = true;
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }
}
