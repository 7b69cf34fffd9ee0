import org.jspecify.annotations.NullMarked;

/** The {@code lamella} program: its command line, its consoles and its logs. It has no API. */
@NullMarked
module dev.lamella.runtime {
    requires ch.qos.logback.core;
    requires com.google.gson;
    requires dev.lamella.api;
    requires dev.lamella.core;
    requires info.picocli;
    requires java.management;
    requires org.jline.reader;
    requires org.jline.terminal.jni;
    requires static org.jspecify;

    // SLF4J is told its provider by name. A `provides` clause would show to every mod's ServiceLoader.
    exports dev.lamella.runtime.log to
            org.slf4j;
}
