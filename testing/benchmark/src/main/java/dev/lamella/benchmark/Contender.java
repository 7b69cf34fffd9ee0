package dev.lamella.benchmark;

import dev.lamella.benchmark.generate.Format;
import dev.lamella.benchmark.generate.ModSet;
import dev.lamella.benchmark.generate.Workload;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** A way to run the mods. Each has only its own jars and the small host that starts it. */
enum Contender {
    /** Embedded in a host on the class path, as the peers are; from its second start in a home. */
    LAMELLA(Format.LAMELLA),
    /** The same at its first start, when it has to check every jar. */
    LAMELLA_COLD(Format.LAMELLA),
    /** Embedded, with its jars on the module path. */
    LAMELLA_MODULES(Format.LAMELLA),
    /** Embedded, with a class-data archive that the JVM has written at the end of an earlier run. */
    LAMELLA_ARCHIVE(Format.LAMELLA),
    /** {@code bin/lamella run}, from its second start. */
    LAMELLA_RUN(Format.LAMELLA),
    PF4J(Format.PF4J),
    /** PF4J with the same kind of archive. */
    PF4J_ARCHIVE(Format.PF4J),
    FELIX_COLD(Format.OSGI),
    FELIX_WARM(Format.OSGI),
    EQUINOX_COLD(Format.OSGI),
    EQUINOX_WARM(Format.OSGI),
    /** No isolation and no lifecycle: the floor. */
    FLAT(Format.FLAT);

    static final List<String> LAMELLA_JARS =
            List.of("loader-api", "loader-core", "gson", "asm", "classgraph", "slf4j-api", "slf4j-nop");
    static final List<String> PF4J_JARS = List.of("pf4j", "java-semver", "slf4j-api", "slf4j-nop");
    static final String FELIX_JAR = "org.apache.felix.framework";

    private static final String HOSTS = "dev.lamella.benchmark.host.";

    private final Format format;

    Contender(Format format) {
        this.format = format;
    }

    static List<Contender> usualFor(Workload workload) {
        return switch (workload) {
            case TEN_THOUSAND -> List.of(LAMELLA);
            case LIVE, LIVE_PAUSED, PAUSE -> LiveComparison.CONTENDERS;
            case HEAVY -> List.of(LAMELLA, LAMELLA_COLD, PF4J, FELIX_WARM, EQUINOX_WARM, FLAT);
            default -> List.copyOf(EnumSet.complementOf(EnumSet.of(LAMELLA_MODULES)));
        };
    }

    Format format() {
        return format;
    }

    /** Whether it is measured with what an earlier start has left. */
    boolean isWarm() {
        return !EnumSet.of(LAMELLA_COLD, PF4J, FELIX_COLD, EQUINOX_COLD, FLAT).contains(this);
    }

    /** Where it keeps what a start leaves for the next. */
    Path storage(ModSet mods) {
        return mods.dir().resolve(format == Format.LAMELLA ? ".lamella" : "storage-" + this);
    }

    /** Where its class-data archive is, if it has one. */
    Path archive(ModSet mods) {
        return mods.dir().resolve("archive-" + this);
    }

    List<String> command(Setup setup, ModSet mods, boolean firstStart) {
        String javaHome = System.getProperty("java.home");
        List<String> command = new ArrayList<>();
        if (this == LAMELLA_RUN) {
            command.addAll(List.of("env", "JAVA_HOME=" + javaHome, "XDG_CACHE_HOME=" + archive(mods)));
            if (!setup.jvmFlags().isEmpty()) {
                command.add("JDK_JAVA_OPTIONS=" + String.join(" ", setup.jvmFlags()));
            }
            command.add(setup.distribution().resolve("bin/lamella").toString());
            command.addAll(List.of("run", "--json", "--home", mods.dir().toString()));
            return command;
        }
        command.add(Path.of(javaHome, "bin", "java").toString());
        command.addAll(setup.jvmFlags());
        if (this == LAMELLA_ARCHIVE || this == PF4J_ARCHIVE) {
            // The JVM warns of each class that it leaves out.
            command.add("-Xlog:cds*=off");
            command.add((firstStart ? "-XX:ArchiveClassesAtExit=" : "-XX:SharedArchiveFile=") + archive(mods));
        }
        command.addAll(host(setup, mods));
        command.addAll(
                List.of(mods.dir().toString(), mods.last().name(), storage(mods).toString()));
        return command;
    }

    private List<String> host(Setup setup, ModSet mods) {
        return switch (this) {
            case LAMELLA, LAMELLA_COLD, LAMELLA_ARCHIVE, LAMELLA_RUN ->
                onClassPath(setup, setup.jars(LAMELLA_JARS), "LamellaHost");
            case LAMELLA_MODULES ->
                List.of(
                        "-p",
                        setup.jars(LAMELLA_JARS),
                        "--add-modules",
                        "dev.lamella.core",
                        "-cp",
                        setup.classes().toString(),
                        HOSTS + "LamellaHost");
            case PF4J, PF4J_ARCHIVE -> onClassPath(setup, setup.jars(PF4J_JARS), "Pf4jHost");
            case FELIX_COLD, FELIX_WARM -> onClassPath(setup, setup.jars(List.of(FELIX_JAR)), "OsgiHost");
            case EQUINOX_COLD, EQUINOX_WARM -> onClassPath(setup, setup.jars(List.of("org.eclipse.osgi")), "OsgiHost");
            case FLAT ->
                onClassPath(setup, mods.dir() + "/mods/*" + File.pathSeparator + mods.dir() + "/lib/*", "FlatHost");
        };
    }

    private static List<String> onClassPath(Setup setup, String jars, String host) {
        return List.of("-cp", setup.classes() + File.pathSeparator + jars, HOSTS + host);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
