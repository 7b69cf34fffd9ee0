package dev.lamella.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Recognises mods that are packed in another way than with a {@code manifest.json}, such as another framework's
 * plugins. Pass the format to an embedded runtime's builder, or declare it as a service on the host's path or the
 * launch path.
 *
 * <p>A format is asked about each folder, jar and zip of the mods folder, and each package that is installed, unless an
 * earlier format has recognised it. Lamella's own format comes first. A format may be asked at any time and from
 * several threads, also by {@code check}, so it must only read. The manifest's {@code type} picks the
 * {@link ModManager} that runs the mod.
 */
public interface ModFormat {
    /**
     * Describes a mod of this format; empty for anything else.
     *
     * @throws ModRefusal if it is of this format but malformed, with the file, the cause and how to fix it
     */
    Optional<Layout> read(Files files) throws IOException;

    /** A folder, a jar or a zip that may be a mod. */
    interface Files {
        /** Where it lies: in the mods folder, or in a temporary one while it is being installed. */
        Path path();

        /** The name by which messages refer to it. */
        String label();

        /** Whether it is a jar or a zip. */
        boolean isArchive();

        /**
         * The bytes of a file in it, by a path with {@code /} between the names. It reads at most 1 MiB and one byte,
         * so that the caller can detect a file that is larger than 1 MiB.
         */
        Optional<byte[]> read(String file) throws IOException;
    }

    /**
     * What a mod is and where its parts lie. Paths are relative to its folder or archive. A folder may have any name,
     * and the mod's {@link Mod#modDir()} is always named after the mod.
     *
     * @param manifest its manifest, whose {@code entry} is the jar or the folder that has its classes; empty for an
     *     archive that has them at its root
     * @param descriptor the file that makes it a mod
     * @param libraries the folder of its libraries
     * @param classPath what it sees beyond what its manifest declares
     * @param superseded whether it is only an older form of another entry, such as a folder that a zip was unpacked to.
     *     It is not loaded then, but an update or a removal applies to it too
     * @param warnings what is odd about it, for the log
     */
    record Layout(
            Manifest manifest,
            String descriptor,
            String libraries,
            Optional<ClassPath> classPath,
            boolean superseded,
            List<String> warnings) {
        /** Copies the list. */
        public Layout {
            warnings = List.copyOf(warnings);
        }

        /** A mod with its libraries in {@code lib/}, which sees what any mod does. */
        public Layout(Manifest manifest, String descriptor) {
            this(manifest, descriptor, "lib", Optional.empty(), false, List.of());
        }
    }

    /**
     * The class visibility for mods that were written for a plain class loader. Such a mod looks for classes and
     * resources first in itself, then in all its direct and indirect dependencies, and then in the host. Its
     * {@code module-info} is ignored, and it goes on running when one of its optional dependencies is disabled.
     *
     * @param host the host's class loader
     * @param hostFirst the packages for which the host's copy takes precedence over the mod's own
     */
    record ClassPath(ClassLoader host, Set<String> hostFirst) {
        /** Copies the set. */
        public ClassPath {
            hostFirst = Set.copyOf(hostFirst);
        }
    }
}
