import org.jspecify.annotations.NullMarked;

/** The loader as a library. Start at {@link dev.lamella.core.Lamella}. */
@NullMarked
module dev.lamella.core {
    requires transitive dev.lamella.api;
    requires com.google.gson;
    requires io.github.classgraph;
    requires org.objectweb.asm;
    requires static org.jspecify;

    // For the mods: under `java -m` the JVM has only the modules that somebody requires.
    requires java.se;
    requires jdk.dynalink;
    requires jdk.httpserver;
    requires jdk.jfr;
    requires jdk.management;
    requires jdk.net;
    requires jdk.nio.mapmode;
    requires jdk.sctp;
    requires jdk.security.auth;
    requires jdk.security.jgss;
    requires jdk.unsupported;
    requires jdk.xml.dom;

    exports dev.lamella.core;

    uses dev.lamella.api.ModFormat;
    uses dev.lamella.api.ModManager;
}
