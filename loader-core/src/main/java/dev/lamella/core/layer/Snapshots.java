package dev.lamella.core.layer;

import dev.lamella.core.discovery.Discovery;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.home.Home;
import dev.lamella.core.home.LocaleChain;
import dev.lamella.core.home.Scratch;
import dev.lamella.core.home.TreeWriter;
import dev.lamella.core.jar.Archive;
import dev.lamella.core.jar.Archives;
import dev.lamella.core.jar.JarModule;
import dev.lamella.core.jar.ZipReader;
import dev.lamella.core.json.Json;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.Causes;
import dev.lamella.core.text.FolderNames;
import dev.lamella.core.text.Spelling;
import dev.lamella.core.text.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes snapshots, and refuses a mod whose files are missing, damaged or too new. Safe from many threads. */
public final class Snapshots {
    private static final List<String> NATIVE_ENDINGS = List.of(".so", ".dll", ".dylib");

    private final Archives archives;
    private final @Nullable Scratch scratch;
    private final LocaleChain locales;

    /** Without a scratch folder nothing is written: the snapshots are then good for planning, but not for running. */
    public Snapshots(Archives archives, @Nullable Scratch scratch, LocaleChain locales) {
        this.archives = archives;
        this.scratch = scratch;
        this.locales = locales;
    }

    public Snapshot take(Candidate candidate) throws BadInput {
        var taking = new Taking(candidate);
        try {
            return taking.all();
        } catch (BadInput e) {
            taking.undo();
            throw e;
        } catch (RuntimeException e) {
            // The JDK's readers fail in undocumented ways on bytes that no compiler wrote, and that is one mod's fault.
            taking.undo();
            throw new BadInput(
                    candidate.label() + " has a file that cannot be read: " + Causes.describe(e) + ". Build it again.");
        } catch (IOException e) {
            taking.undo();
            throw new BadInput(candidate.label() + " cannot be copied for loading: " + Causes.reason(e) + ".");
        }
    }

    private final class Taking {
        private final Candidate candidate;
        private final List<Archive> libs = new ArrayList<>();
        private final Map<String, Path> natives = new HashMap<>();
        private final Map<String, ByteBuffer> langFiles = new HashMap<>();
        private @Nullable Archive entryJar;
        private @Nullable Path entryFile;
        private @Nullable Path codeDir;

        Taking(Candidate candidate) {
            this.candidate = candidate;
            this.entryJar = candidate.jar();
        }

        Snapshot all() throws BadInput, IOException {
            takeEntry();
            JarModule entry = entryJar == null ? null : JarChecks.entry(entryJar);
            Map<String, String> managers = entry == null ? Map.of() : JarChecks.managers(entry);
            for (Path child : FileTrees.list(candidate.files())) {
                String name = FileTrees.name(child);
                if (name.equalsIgnoreCase("lib")) {
                    takeLibraries(child);
                } else if (name.equalsIgnoreCase("lang")) {
                    takeLanguages(child);
                }
            }
            if (scratch != null && !candidate.manifest().isNative()) {
                takeCode(scratch.fresh(candidate.name()));
            }
            return new Snapshot(candidate, entry, libs, natives, langFiles, codeDir, managers);
        }

        private void takeEntry() throws BadInput, IOException {
            String entry = candidate.manifest().entry().orElse(null);
            boolean isNative = candidate.manifest().isNative();
            if (entry == null) {
                return;
            }
            if (entryJar != null) {
                if (!isNative && !entryJar.has(entry)) {
                    throw missingEntry(entry, entryJar.names());
                }
                return;
            }
            Path file = FolderNames.resolve(candidate.files(), entry);
            if (!Files.isRegularFile(file)) {
                throw missingEntry(
                        entry,
                        FileTrees.list(candidate.files()).stream()
                                .map(FileTrees::name)
                                .toList());
            }
            entryFile = file;
            if (isNative || Discovery.isJar(file)) {
                entryJar = archives.take(file, candidate.label() + "/" + Text.printable(entry));
            }
        }

        private BadInput missingEntry(String entry, Collection<String> present) {
            return new BadInput(
                    candidate.label() + " has no file " + Text.quote(entry) + ", which its manifest names as its "
                            + "\"entry\". Add the file, or correct the name." + Spelling.didYouMean(entry, present));
        }

        private void takeLibraries(Path folder) throws BadInput, IOException {
            for (Path file : FileTrees.list(folder)) {
                String name = FileTrees.name(file);
                if (FileTrees.isHidden(file) || file.equals(entryFile)) {
                    continue;
                }
                if (Discovery.isJar(file)) {
                    libs.add(archives.take(file, candidate.label() + "/lib/" + Text.printable(name)));
                    JarChecks.library(libs.get(libs.size() - 1));
                } else if (scratch != null && NATIVE_ENDINGS.stream().anyMatch(name::endsWith)) {
                    Path copy = scratch.fresh(name);
                    natives.put(name, copy);
                    Files.copy(file, copy);
                }
            }
        }

        private void takeLanguages(Path folder) throws IOException {
            for (Path file : FileTrees.list(folder)) {
                if (locales.rank(FileTrees.name(file)) >= 0) {
                    langFiles.put(FileTrees.name(file), ByteBuffer.wrap(Json.bytes(file)));
                }
            }
        }

        private void takeCode(Path copy) throws BadInput, IOException {
            codeDir = copy;
            if (candidate.jar() != null) {
                ZipReader.unpack(candidate.jar().file(), candidate.label(), copy);
            } else {
                var writer = new TreeWriter(copy, candidate.label());
                writer.addCopies(Home.codeIn(candidate.files()));
                writer.write();
            }
        }

        void undo() {
            new Snapshot(candidate, null, libs, natives, langFiles, codeDir, Map.of()).delete();
            if (entryJar != null) {
                entryJar.close();
            }
        }
    }
}
