import org.jspecify.annotations.NullMarked;

/** The {@code lamella} program: its command line, its consoles and its logs. It has no API. */
@NullMarked
module dev.lamella.runtime {
    requires ch.qos.logback.classic;
    requires ch.qos.logback.core;
    requires com.google.gson;
    requires dev.lamella.api;
    requires dev.lamella.core;
    requires info.picocli;
    requires java.logging;
    requires java.management;
    requires jdk.management;
    requires jdk.unsupported;
    requires jul.to.slf4j;
    requires org.jline.reader;
    requires org.jline.terminal.jni;
    requires static org.jspecify;

    // Each makes a class of ours that it is told by name. A `provides` clause would show to every mod's ServiceLoader.
    exports dev.lamella.runtime.log to
            java.logging,
            org.slf4j;

    // The core makes the record of the log command's arguments.
    exports dev.lamella.runtime.console to
            dev.lamella.core;

    uses dev.lamella.api.ModRepositories;
}
