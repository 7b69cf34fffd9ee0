package dev.lamella.runtime.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StackTraceTest {
    @Test
    void readsAsTheJdksDoes() {
        var error = new IllegalStateException("outer", new IOException("inner"));
        error.addSuppressed(new Error("beside"));
        error.setStackTrace(Arrays.copyOf(error.getStackTrace(), 5));
        error.getCause().setStackTrace(Arrays.copyOfRange(error.getStackTrace(), 2, 5));
        error.getSuppressed()[0].setStackTrace(Arrays.copyOf(error.getStackTrace(), 2));
        var expected = new StringWriter();
        error.printStackTrace(new PrintWriter(expected));

        assertThat(StackTrace.of(error)).isEqualToNormalizingNewlines(expected.toString());
    }

    @Test
    void endsThoughTheCausesDoNot() {
        assertThat(StackTrace.of(new Bottomless()).lines().filter(line -> line.startsWith("Caused by")))
                .hasSize(31);
    }

    @SuppressWarnings("serial")
    private static final class Bottomless extends Exception {
        @Override
        public synchronized Throwable getCause() {
            return new Bottomless();
        }
    }
}
