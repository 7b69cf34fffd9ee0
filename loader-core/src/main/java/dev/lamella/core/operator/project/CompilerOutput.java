package dev.lamella.core.operator.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A compiler's output folder at one moment, known to be a complete build. A compiler deletes and writes its files one
 * by one, pauses in between, and leaves the gaps if it meets an error, so files that have stopped changing do not prove
 * that a build is complete.
 */
final class CompilerOutput {

    private static final String CLASS = ".class";
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\r\\n]*");

    private final Path project;
    private final Map<String, byte[]> files;
    private final Map<String, CompiledClass> classes = new HashMap<>();

    private CompilerOutput(Path project, Map<String, byte[]> files) {
        this.project = project;
        this.files = files;
    }

    /**
     * @param last the last whole build of the project, which tells what else should be there
     * @throws BadInput with a clause that says what is missing
     */
    static CompilerOutput read(Path project, List<Path> folders, @Nullable CompilerOutput last)
            throws BadInput, IOException {
        CompilerOutput previous = last != null ? last : new CompilerOutput(project, Map.of());
        var output = new CompilerOutput(project, new TreeMap<>());
        for (Path folder : folders) {
            filesIn(folder).forEach(output.files::putIfAbsent);
        }
        for (Map.Entry<String, byte[]> file : output.files.entrySet()) {
            String name = file.getKey();
            if (name.endsWith(CLASS) && !name.startsWith("META-INF/")) {
                String className = name.substring(0, name.length() - CLASS.length());
                boolean same = Arrays.equals(file.getValue(), previous.files.get(name));
                output.classes.put(
                        className, same ? previous.classes.get(className) : CompiledClass.read(name, file.getValue()));
            }
        }
        output.requireFiles(previous);
        output.requireUsedClasses(previous);
        new StaleClasses(output.classes, previous.classes).requireNone();
        return output;
    }

    /** The files at or below a folder that may not exist, by their paths from it. */
    static Map<String, byte[]> filesIn(Path folder) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (Path file : Files.isDirectory(folder) ? FileTrees.files(folder) : List.<Path>of()) {
            files.put(FileTrees.relative(folder, file), Files.readAllBytes(file));
        }
        return files;
    }

    Map<String, byte[]> files() {
        return files;
    }

    private void requireFiles(CompilerOutput previous) throws BadInput, IOException {
        if (classes.keySet().stream().allMatch("module-info"::equals) && hasSources()) {
            throw new BadInput("no class is compiled");
        }
        if (!classes.containsKey("module-info") && Files.exists(project.resolve("src/main/java/module-info.java"))) {
            throw new BadInput("module-info.class is missing");
        }
        for (Map.Entry<String, byte[]> old : previous.files.entrySet()) {
            String file = old.getKey();
            byte[] now = files.get(file);
            if (file.endsWith(CLASS)
                    ? now == null && hasSource(file.substring(0, file.length() - CLASS.length()))
                    : (now == null || now.length == 0)
                            && project.resolve("src/main/resources/" + file)
                                            .toFile()
                                            .length()
                                    > 0) {
                throw new BadInput(file + " is missing");
            }
        }
    }

    private boolean hasSources() throws IOException {
        Path sources = project.resolve("src/main");
        return FileTrees.files(sources).stream()
                .anyMatch(file -> FileTrees.relative(sources, file).matches("(java|kotlin)/(.*/)?[^-/]+\\.(java|kt)"));
    }

    /** Whether a source file still declares that top-level class. */
    private boolean hasSource(String className) throws IOException {
        String declaration = "\\b(class|interface|enum|record|object)\\s+"
                + Pattern.quote(className.substring(className.lastIndexOf('/') + 1)) + "\\b";
        for (String file : List.of("java/" + className + ".java", "kotlin/" + className + ".kt")) {
            Path source = project.resolve("src/main/" + file);
            if (Files.isRegularFile(source)) {
                String code = COMMENT.matcher(new String(Files.readAllBytes(source), UTF_8))
                        .replaceAll(" ");
                return Pattern.compile(declaration).matcher(code).find();
            }
        }
        return false;
    }

    private void requireUsedClasses(CompilerOutput previous) throws BadInput, IOException {
        Set<String> seen = new HashSet<>(classes.keySet());
        for (Map.Entry<String, CompiledClass> user : new TreeMap<>(classes).entrySet()) {
            for (String used : user.getValue().classes()) {
                if (!used.startsWith("[")
                        && seen.add(used)
                        && (previous.classes.containsKey(used) || isNestedInOwn(used) || hasSource(used))) {
                    throw new BadInput(used + CLASS + " is missing, which " + user.getKey() + CLASS + " uses");
                }
            }
        }
    }

    private boolean isNestedInOwn(String className) {
        return className.contains("$") && classes.containsKey(className.substring(0, className.indexOf('$')));
    }
}
