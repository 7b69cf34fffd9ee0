package dev.lamella.core.lifecycle.unload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.lamella.core.facility.jvm.ModEffects;
import dev.lamella.core.lifecycle.heap.HeapAnalysis;
import dev.lamella.core.lifecycle.heap.Link;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Dumps the heap into a private folder, has another process find the chains that hold unloaded mods, and deletes the folder. */
final class HeapTracer {
    /** For each byte of the heap: a dump has wider references, and the analysis has its tables. */
    private static final int DISK_PER_BYTE = 3;

    /** The way from a root to a mod. */
    record Chain(boolean soft, List<Link> links) {}

    private HeapTracer() {}

    /** The chain to each unloaded mod that has one, by the name of its loader. {@code folder} is a new path. */
    static Map<String, Chain> trace(Path folder) throws IOException {
        try {
            Permissions.createPrivateFolder(folder);
            long heap =
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
            if (Files.getFileStore(folder).getUsableSpace() < DISK_PER_BYTE * heap) {
                throw new IOException(
                        "it needs " + ((DISK_PER_BYTE * heap) >> 20) + " MiB of free space in " + folder.getParent());
            }
            Log.CORE.warn("The JVM will pause while it writes a heap dump of about {} MiB.", heap >> 20);
            dump(folder.resolve(HeapAnalysis.DUMP));
            analyse(folder);
            return read(folder.resolve(HeapAnalysis.RESULT));
        } finally {
            TempCopies.discard(folder);
        }
    }

    private static void dump(Path file) throws IOException {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file.toString(), true);
        } catch (IllegalArgumentException | UnsupportedOperationException | NoClassDefFoundError e) {
            throw new IOException("this JVM writes no heap dumps (" + ErrorText.describe(e) + ")", e);
        }
    }

    /** The program's classes are copied out, since the runtime may lie in a jar inside a jar. */
    private static void analyse(Path folder) throws IOException {
        for (Class<?> type : HeapAnalysis.CLASSES.stream()
                .flatMap(outer -> Stream.of(outer.getNestMembers()))
                .toList()) {
            String name = ModContent.fileOfClass(type.getName());
            try (InputStream in = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
                Files.copy(
                        in,
                        FileTrees.createFolder(FileTrees.parent(folder.resolve(name)))
                                .resolve(FileTrees.name(Path.of(name))));
            }
        }
        Path output = folder.resolve("output");
        var command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-cp",
                        ".",
                        HeapAnalysis.class.getName(),
                        ".",
                        UnloadedMod.class.getName(),
                        ModClassLoader.class.getName(),
                        LeftoverWork.class.getName(),
                        ModEffects.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        // They may name an agent, a debugger's port or a large heap.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS").forEach(command.environment()::remove);
        Process process = command.start();
        try {
            if (process.waitFor() != 0) {
                throw new IOException(
                        "its analysis failed: " + Text.quote(new String(Files.readAllBytes(output), UTF_8)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("it was interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Map<String, Chain> read(Path file) throws IOException {
        Map<String, Chain> chains = new HashMap<>();
        for (var in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file))); in.available() > 0; ) {
            String loader = in.readUTF();
            var chain = new Chain(in.readBoolean(), new ArrayList<>());
            for (int count = in.readInt(); count > 0; count--) {
                chain.links().add(Link.read(in));
            }
            chains.put(loader, chain);
        }
        return chains;
    }
}
