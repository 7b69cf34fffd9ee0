package dev.lamella.runtime.archive;

import com.sun.management.OperatingSystemMXBean;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModRefusal;
import dev.lamella.core.Lamella;
import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The class-data archive of one home, which also has the classes that its mods have loaded. It is renewed in the background once the mods
 * have not changed for a while.
 *
 * <p>An outdated archive does no harm. A mod's class loader still reads each class file and hands it to the JVM, which takes the archived
 * class only if the name, the length, the checksum and the supertypes are the same.
 */
final class HomeArchive {
    private static final int QUIET_SECONDS = 10;
    private static final int STOP_SECONDS = 2;

    /** Fewer classes save a start less time than is worth a second JVM. */
    private static final int WORTH_RENEWING = 50;

    /** The second JVM must not take a small container past its limit. */
    private static final long SPARE_MEMORY = 1L << 30;

    private static final Pattern CLASS_IN_HIERARCHY =
            Pattern.compile("([\\w.]+)\\.[\\w$]+(?=/(null|0x\\w+)( |$))", Pattern.MULTILINE);

    private final Path archive;
    private final Lamella lamella;
    private final ScheduledThreadPoolExecutor worker;

    /** Whether the archive suits this Java and this Lamella. Only the worker's thread uses it. */
    private boolean usable;

    private @Nullable Future<?> pending;

    HomeArchive(Path archive, boolean usable, Lamella lamella) {
        this.archive = archive;
        this.usable = usable;
        this.lamella = lamella;
        worker = new ScheduledThreadPoolExecutor(1, HomeArchive::newThread, new ThreadPoolExecutor.DiscardPolicy());
        worker.setRemoveOnCancelPolicy(true);
    }

    private static Thread newThread(Runnable body) {
        var thread = new Thread(body, "lamella-home-archive");
        thread.setDaemon(true);
        return thread;
    }

    void follow() {
        // This starts the worker's thread, which must not inherit from a thread that runs a mod.
        renewWhenQuiet();
        lamella.events().on(ModEvent.class, event -> renewWhenQuiet());
    }

    /** Gives up an archive that is being written. */
    void stop() throws InterruptedException {
        worker.shutdownNow();
        worker.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    }

    private synchronized void renewWhenQuiet() {
        if (pending != null) {
            pending.cancel(false);
        }
        pending = worker.schedule(this::renewIfWorthIt, QUIET_SECONDS, TimeUnit.SECONDS);
    }

    private void renewIfWorthIt() {
        try {
            var classes = new ModClassList(lamella.runtime().types().loaded());
            Set<String> missing = classes.index();
            if (usable && Files.exists(archive) && Files.exists(ArchiveWriter.indexOf(archive))) {
                missing.removeAll(new HashSet<>(Files.readAllLines(ArchiveWriter.indexOf(archive))));
            }
            long memory = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();
            if (missing.size() >= WORTH_RENEWING
                    && memory - Runtime.getRuntime().maxMemory() >= SPARE_MEMORY) {
                LoggerFactory.getLogger(Log.RUNTIME).debug("{}", renew(classes));
            }
        } catch (IOException | InterruptedException | JMException | RuntimeException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("The class-data archive was not renewed: {}", e.toString());
        }
    }

    String renewNow() throws InterruptedException {
        try {
            return worker.submit(() ->
                            renew(new ModClassList(lamella.runtime().types().loaded())))
                    .get();
        } catch (ExecutionException e) {
            throw new ModRefusal("No archive was written: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    private String renew(ModClassList classes) throws IOException, InterruptedException, JMException {
        Path jar = ArchiveWriter.scratch(archive, ".jar");
        try {
            Set<String> index = classes.index();
            List<String> ofMods = classes.writeTo(jar);
            List<String> lines = new ArrayList<>(ArchiveWriter.withoutMods(ArchiveWriter.trainingList().stream())
                    .toList());
            lines.addAll(classesOfBootLayer());
            lines.addAll(ofMods);
            ArchiveWriter.write(archive, lines, true);
            Files.write(ArchiveWriter.indexOf(archive), index);
            usable = true;
            return "Wrote " + archive + ", with " + index.size() + " classes of mods.";
        } finally {
            ArchiveWriter.discard(jar);
        }
    }

    /** The classes of the JDK and of Lamella that are loaded, which depends on what the mods use. */
    private static List<String> classesOfBootLayer() throws JMException {
        Set<String> packages = ModuleLayer.boot().modules().stream()
                .flatMap(module -> module.getPackages().stream())
                .collect(Collectors.toSet());
        Object hierarchy = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmClassHierarchy",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        return CLASS_IN_HIERARCHY
                .matcher(hierarchy.toString())
                .results()
                .filter(match -> packages.contains(match.group(1)))
                .map(match -> match.group().replace('.', '/'))
                .toList();
    }
}
