package dev.lamella.core.loading.content;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.home.TreeWriter;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The content of a folder of classes, which is held in memory and has a private copy for its URLs. */
final class FolderContent implements ModContent {
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();
    private final String label;
    private final Path folder;
    private final boolean isCopy;
    private final Map<String, byte[]> files;

    private FolderContent(String label, Path folder, boolean isCopy, Map<String, byte[]> files) {
        this.label = label;
        this.folder = folder;
        this.isCopy = isCopy;
        this.files = files;
    }

    /** {@code copy} is a new path; without one, nothing is written. */
    static FolderContent read(Path original, String label, @Nullable Path copy) throws IOException, BadInput {
        var content = new FolderContent(label, copy == null ? original : copy, copy != null, new TreeMap<>());
        var writer = new TreeWriter(content.folder, label);
        HeapBudget heap = HeapBudget.quarter();
        for (Path file : FileTrees.files(original)) {
            if (!heap.take(Files.size(file))) {
                throw new BadInput(label + " is too large " + HeapBudget.describeLimit() + ". Pack it as a jar.");
            }
            byte[] bytes = Files.readAllBytes(file);
            String name = FolderNames.composed(FileTrees.relative(original, file));
            content.files.put(name, bytes);
            writer.add(name, bytes.length, Permissions.ORDINARY, () -> new ByteArrayInputStream(bytes));
        }
        try {
            if (copy != null) {
                writer.write();
            }
            return content;
        } catch (IOException e) {
            content.close();
            throw e;
        }
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public Path file() {
        return folder;
    }

    @Override
    public URI uri() {
        return folder.toUri();
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(files.keySet());
    }

    @Override
    public boolean has(String name) {
        return files.containsKey(FolderNames.composed(name));
    }

    @Override
    public Set<String> packages() {
        return classFiles().stream().map(ModContent::packageOfResource).collect(Collectors.toSet());
    }

    @Override
    public List<String> serviceFiles() {
        return names().stream().filter(name -> name.startsWith(SERVICES)).toList();
    }

    /** Build tools all give their class folders similar names, so the mod's name is more useful. */
    @Override
    public String automaticModuleName() {
        return "";
    }

    @Override
    public byte[] read(String name) throws IOException {
        byte[] bytes = files.get(FolderNames.composed(name));
        if (bytes == null) {
            throw new FileNotFoundException(name + " is not in " + label);
        }
        return bytes;
    }

    @Override
    public InputStream open(String name) throws IOException {
        return new ByteArrayInputStream(read(name));
    }

    @Override
    public int size(String name) throws IOException {
        return read(name).length;
    }

    @Override
    public @Nullable URL url(String asked) {
        String name = FolderNames.composed(asked);
        String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
        return has(name) || names().stream().anyMatch(file -> file.startsWith(prefix))
                ? ModContent.url(folder.resolve(name).toUri())
                : null;
    }

    @Override
    public Map<String, Integer> verify() {
        Map<String, Integer> releases = new TreeMap<>();
        files.forEach((name, bytes) ->
                releases.put(name, name.endsWith(".class") ? ClassFile.release(bytes, bytes.length) : 0));
        releases.values().removeIf(release -> release <= Runtime.version().feature());
        return releases;
    }

    @Override
    public Map<Class<?>, Object> derived() {
        return derived;
    }

    @Override
    public void close() {
        if (isCopy) {
            TempCopies.discard(folder);
        }
    }
}
