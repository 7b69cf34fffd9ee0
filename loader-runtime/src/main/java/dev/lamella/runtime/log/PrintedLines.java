package dev.lamella.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.event.Level;

/** Stands in for a standard stream, and logs each line under the mod that printed it. */
final class PrintedLines extends OutputStream {
    private static final int MAX_LINE_BYTES = 16_384;

    private final Log log;
    private final Level level;
    private final Map<String, ByteArrayOutputStream> unfinished = new ConcurrentHashMap<>();

    PrintedLines(Log log, Level level) {
        this.log = log;
        this.level = level;
    }

    PrintStream asPrintStream() {
        return new PrintStream(this, false, UTF_8) {
            /** All mods share the stream, so none may close it. */
            @Override
            public void close() {
                flush();
            }
        };
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        String mod = Origin.ofCaller();
        ByteArrayOutputStream line = Objects.requireNonNullElse(unfinished.remove(mod), new ByteArrayOutputStream());
        for (int i = offset; i < offset + length; i++) {
            boolean continuesCharacter = (bytes[i] & 0xc0) == 0x80;
            if (line.size() >= MAX_LINE_BYTES + (continuesCharacter ? 3 : 0)) {
                emit(mod, line);
            }
            line.write(bytes[i]);
            if (bytes[i] == '\n') {
                emit(mod, line);
            }
        }
        if (line.size() > 0) {
            unfinished.put(mod, line);
        }
    }

    @Override
    public void flush() {
        flush(Origin.ofCaller());
    }

    void flushAll() {
        for (String mod : unfinished.keySet()) {
            flush(mod);
        }
    }

    private void flush(String mod) {
        ByteArrayOutputStream line = unfinished.remove(mod);
        if (line != null) {
            emit(mod, line);
        }
    }

    private void emit(String mod, ByteArrayOutputStream line) {
        log.write(mod, level, line.toString(UTF_8));
        line.reset();
    }
}
