package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.home.TreeWriter;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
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

/** Makes a {@link Snapshot} of a mod's files, and refuses a mod whose files are missing, damaged or too new. */
public final class SnapshotFactory {

    private final ContentReader contents;
    private final @Nullable TempCopies tempCopies;

    /** Without {@code tempCopies} nothing is written: the snapshots are then good for planning, but not for running. */
    public SnapshotFactory(ContentReader contents, @Nullable TempCopies tempCopies) {
        this.contents = contents;
        this.tempCopies = tempCopies;
    }

    public Snapshot take(Candidate candidate) throws BadInput {
        var builder = new Builder(candidate);
        try {
            return builder.build();
        } catch (BadInput e) {
            builder.discard();
            throw e;
        } catch (RuntimeException e) {
            // The JDK's readers fail in undocumented ways on bytes that no compiler wrote, and that is one mod's fault.
            builder.discard();
            throw new BadInput(candidate.label() + " has a file that cannot be read: " + ErrorText.describe(e)
                    + ". Build it again.");
        } catch (IOException e) {
            builder.discard();
            throw new BadInput(candidate.label() + " cannot be copied for loading: " + ErrorText.reason(e) + ".");
        }
    }

    private final class Builder {
        private final Candidate candidate;
        private final List<ModContent> libs = new ArrayList<>();
        private final Map<String, Path> natives = new HashMap<>();
        private final Map<String, ByteBuffer> langFiles = new HashMap<>();
        private @Nullable ModContent entryJar;
        private @Nullable Path entryFile;
        private @Nullable Path codeDir;

        Builder(Candidate candidate) {
            this.candidate = candidate;
            this.entryJar = candidate.jar();
        }

        Snapshot build() throws BadInput, IOException {
            boolean isOwn = ManifestFormat.isOwn(candidate.layout());
            if (!isOwn && entryJar != null && candidate.manifest().entry().isPresent()) {
                readUnpacked(entryJar);
            } else {
                readFolder(candidate.files());
            }
            JarModule entry = entryJar == null
                    ? null
                    : JarChecks.entry(entryJar, candidate.layout().classPath().isPresent());
            Map<String, String> managers = entry == null ? Map.of() : JarChecks.managers(entry);
            if (tempCopies != null && isOwn && !candidate.manifest().isNative()) {
                copyCode(tempCopies.newPath(candidate.name()));
            }
            return new Snapshot(candidate, entry, libs, natives, langFiles, codeDir, managers);
        }

        /** An archive that has its classes and its libraries inside is read as the folder that it holds, which is its code folder too. */
        private void readUnpacked(ModContent archive) throws BadInput, IOException {
            Path folder =
                    tempCopies != null ? tempCopies.newPath(candidate.name()) : Files.createTempDirectory("lamella-");
            entryJar = null;
            codeDir = folder;
            try (archive) {
                ZipReader.unpack(archive.file(), candidate.label(), folder);
                readFolder(folder);
            } finally {
                if (tempCopies == null) {
                    codeDir = null;
                    TempCopies.discard(folder);
                }
            }
        }

        private void readFolder(Path folder) throws BadInput, IOException {
            readEntry(folder);
            String libraries = candidate.layout().libraries();
            if (libraries.contains("/")) {
                readLibraries(FolderNames.resolve(folder, libraries));
            }
            for (Path child : FileTrees.list(folder)) {
                String name = FileTrees.name(child);
                if (name.equalsIgnoreCase(libraries)) {
                    readLibraries(child);
                } else if (name.equalsIgnoreCase("lang")) {
                    readLanguages(child);
                }
            }
        }

        private void readEntry(Path folder) throws BadInput, IOException {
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
            Path file = FolderNames.resolve(folder, entry);
            if (Files.isDirectory(file)) {
                entryJar = contents.readFolder(file, candidate.label() + "/" + Text.printable(entry));
                return;
            }
            if (!Files.isRegularFile(file)) {
                List<Path> present = FileTrees.list(folder);
                throw missingEntry(entry, present.stream().map(FileTrees::name).toList());
            }
            entryFile = file;
            if (isNative || Discovery.isJar(file)) {
                entryJar = contents.readJar(file, candidate.label() + "/" + Text.printable(entry));
            }
        }

        private BadInput missingEntry(String entry, Collection<String> present) {
            return new BadInput(
                    candidate.label() + " has no file " + Text.quote(entry) + ", which its manifest names as its "
                            + "\"entry\". Add the file, or correct the name." + Spelling.didYouMean(entry, present));
        }

        private void readLibraries(Path folder) throws BadInput, IOException {
            for (Path file : FileTrees.list(folder)) {
                String name = FileTrees.name(file);
                if (FileTrees.isHidden(file) || file.equals(entryFile)) {
                    continue;
                }
                if (Discovery.isJar(file)) {
                    libs.add(contents.readJar(file, candidate.label() + "/lib/" + Text.printable(name)));
                    JarChecks.library(libs.get(libs.size() - 1));
                } else if (tempCopies != null && name.matches(".*\\.(so(\\.\\d+)*|dll|dylib)")) {
                    Path copy = tempCopies.newPath(name);
                    natives.put(name, copy);
                    Files.copy(file, copy);
                }
            }
        }

        private void readLanguages(Path folder) throws BadInput, IOException {
            HeapBudget heap = HeapBudget.quarter();
            for (Path file : FileTrees.list(folder)) {
                if (LocaleChain.isLanguageFile(FileTrees.name(file)) && Files.isRegularFile(file)) {
                    byte[] bytes = Json.bytes(file);
                    if (!heap.take(bytes.length)) {
                        throw new BadInput(
                                candidate.label() + "/lang is too large " + HeapBudget.describeLimit() + ".");
                    }
                    langFiles.put(FileTrees.name(file), ByteBuffer.wrap(bytes));
                }
            }
        }

        private void copyCode(Path copy) throws BadInput, IOException {
            codeDir = copy;
            if (candidate.jar() != null) {
                ZipReader.unpack(candidate.jar().file(), candidate.label(), copy);
            } else {
                var writer = new TreeWriter(copy, candidate.label());
                writer.addCopies(candidate.files(), Home.codeIn(candidate.files()));
                writer.write();
            }
        }

        void discard() {
            new Snapshot(candidate, null, libs, natives, langFiles, codeDir, Map.of()).delete();
            if (entryJar != null) {
                entryJar.close();
            }
        }
    }
}
