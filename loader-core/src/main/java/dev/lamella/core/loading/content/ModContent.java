package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The classes and resources of a jar or of a folder of classes, as they were when they were read. They stay readable
 * after {@link #close}, for code that outlives its mod. Names have {@code /} between their parts.
 */
public interface ModContent extends AutoCloseable {
    String MODULE_INFO = "module-info.class";
    String SERVICES = "META-INF/services/";

    /** The original's path, as messages give it. */
    String label();

    /** The private copy, for whoever needs real files. */
    Path file();

    URI uri();

    /** The private copy as a class's code source. */
    default URL location() {
        return url(uri());
    }

    /** The names of all entries, with the right release of each in a multi-release jar. */
    Set<String> names();

    boolean has(String name);

    /** The packages that have classes; the empty name stands for no package. */
    Set<String> packages();

    /** The files in {@code META-INF/services}. */
    List<String> serviceFiles();

    /** The name of its module if it has no descriptor, which may be empty or no legal name. */
    String automaticModuleName();

    /** A jar's {@code MANIFEST.MF}, if that may give a package a title, a version or a vendor. */
    default @Nullable Manifest jarManifest() {
        return null;
    }

    /** An entry's bytes. A jar refuses one of over 16 MiB. */
    byte[] read(String name) throws IOException;

    InputStream open(String name) throws IOException;

    int size(String name) throws IOException;

    /** The URL of a file or a folder, or {@code null} if there is none of that name. */
    @Nullable
    URL url(String name);

    /** Checks every entry, and returns the Java release of each class file that is too new for this JVM. */
    Map<String, Integer> verify() throws BadInput;

    /** Keeps what others have worked out from this content, by its class, for as long as the content lives. */
    Map<Class<?>, Object> derived();

    /** Deletes the private copy. */
    @Override
    void close();

    default String fileName() {
        return label().substring(label().lastIndexOf('/') + 1);
    }

    default List<String> classFiles() {
        return names().stream().filter(JarIndex::isClassFile).toList();
    }

    /** The services that have a file in {@code META-INF/services}. */
    default List<String> listedServices() {
        return serviceFiles().stream()
                .map(file -> file.substring(SERVICES.length()))
                .toList();
    }

    /** Refuses a jar that is packed for another launcher, whose classes no class loader would find. */
    default void refuseExecutable() throws BadInput {
        for (String name : packages()) {
            if (name.startsWith("BOOT-INF.classes")) {
                throw new BadInput(
                        label() + " is an executable Spring Boot jar, with its classes under BOOT-INF/classes/. "
                                + "Use the plain jar that the build also makes (NAME.jar.original or NAME-plain.jar), and put the jars of "
                                + "BOOT-INF/lib/ into the mod's lib/ folder.");
            }
        }
    }

    default BadInput damaged(IOException cause) {
        return damaged(label(), cause);
    }

    static BadInput damaged(String label, IOException cause) {
        return new BadInput(label + " is not a usable jar: " + cause.getMessage() + ". Copy or build it again.");
    }

    @SuppressWarnings("deprecation") // URI.toURL would parse the text again, for each jar of each mod.
    static URL url(URI file) {
        try {
            return new URL(file.getScheme(), Objects.requireNonNullElse(file.getRawAuthority(), ""), file.getRawPath());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String packageOfResource(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
    }

    static String packageOfClass(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    static String fileOfClass(String name) {
        return name.replace('.', '/').concat(".class");
    }
}
