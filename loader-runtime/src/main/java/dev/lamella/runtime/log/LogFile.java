package dev.lamella.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.core.BasicStatusManager;
import ch.qos.logback.core.ContextBase;
import ch.qos.logback.core.encoder.EncoderBase;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.status.Status;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code lamella.log} and its predecessors. If they cannot be written, the screen says so once and all goes on. */
final class LogFile {
    private static final long MAX_BYTES = 10 * 1024 * 1024;
    private static final int OLD_FILES = 9;

    private final Path folder;
    private final long maxBytes;
    private final Consumer<String> trouble;
    private @Nullable RollingFileAppender<String> appender;

    LogFile(Path folder, long maxBytes, Consumer<String> trouble) {
        this.folder = folder;
        this.maxBytes = maxBytes;
        this.trouble = trouble;
    }

    LogFile(Path folder, Log log) {
        this(folder, MAX_BYTES, log::warnOnScreen);
    }

    void append(String lines) {
        open().doAppend(lines);
    }

    synchronized RollingFileAppender<String> open() {
        if (appender == null) {
            var context = new ContextBase();
            context.setStatusManager(new FirstError());
            var size = new SizeBasedTriggeringPolicy<String>();
            size.setContext(context);
            size.setMaxFileSize(new FileSize(maxBytes));
            size.setCheckIncrement(new Duration(0)); // By default it looks at the size once a minute.
            size.start();
            appender = new RollingFileAppender<>();
            appender.setContext(context);
            appender.setName("file");
            appender.setFile(file(0).toString());
            appender.setEncoder(new Utf8());
            appender.setTriggeringPolicy(size);
            appender.setRollingPolicy(new Numbered());
            appender.start();
        }
        return appender;
    }

    private Path file(int age) {
        return folder.resolve(age == 0 ? "lamella.log" : "lamella." + age + ".log");
    }

    /** Logback's own policies read the path as a pattern, and so fail in a home with a percent sign in its name. */
    private final class Numbered extends RollingPolicyBase {
        @Override
        public void rollover() {
            try {
                for (int age = OLD_FILES; age > 0; age--) {
                    if (Files.exists(file(age - 1))) {
                        Files.move(file(age - 1), file(age), StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            } catch (IOException e) {
                throw new RolloverFailure("It cannot be rotated", e);
            }
        }

        @Override
        public String getActiveFileName() {
            return file(0).toString();
        }
    }

    /** Keeps no status, since an exception that was made on a mod's thread would keep the mod. */
    private final class FirstError extends BasicStatusManager {
        private final AtomicBoolean told = new AtomicBoolean();

        @Override
        public void add(Status status) {
            if (status.getLevel() >= Status.WARN && !told.getAndSet(true)) {
                Throwable cause = status.getThrowable();
                trouble.accept("Cannot write " + file(0) + ": "
                        + (cause == null ? status.getMessage() : cause.getMessage()) + ". The log goes on here.");
            }
        }
    }

    private static final class Utf8 extends EncoderBase<String> {
        @Override
        public byte[] headerBytes() {
            return new byte[0];
        }

        @Override
        public byte[] encode(String lines) {
            return lines.getBytes(UTF_8);
        }

        @Override
        public byte[] footerBytes() {
            return new byte[0];
        }
    }
}
