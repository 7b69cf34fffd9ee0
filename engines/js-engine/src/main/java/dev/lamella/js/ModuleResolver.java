package dev.lamella.js;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Finds the file that an {@code import} or a {@code require} means, by Node's rules, among the files that a mod had when it loaded. */
final class ModuleResolver {
    private static final List<String> ENDINGS = List.of("", ".js", ".json", ".mjs", ".cjs");
    private static final Pattern PACKAGE = Pattern.compile("(?s)((?:@[^/]+/)?[^/]+)(/.*)?");
    private static final Pattern OF_NODE = Pattern.compile(
            "node:.*|(assert|buffer|child_process|crypto|dns|events|fs|https?|module|net|os|path|process|querystring|readline|stream|timers|tls|tty|url|util|vm|worker_threads|zlib)(/.*)?");

    private final Realm realm;
    private final Path root;
    private final Map<Path, Optional<Value>> packages = new HashMap<>();

    ModuleResolver(Realm realm, Path root) {
        this.realm = realm;
        this.root = root;
    }

    /** {@code verb} is {@code import} or {@code require}, which is also the condition that a package's {@code exports} get. */
    SourceFile resolve(SourceFile from, String id, String verb) {
        try {
            return find(from, id, verb);
        } catch (NotFound e) {
            // An import has no place in a stack trace.
            throw realm.helper(
                            "notFound",
                            "Cannot " + verb + " \"" + id + "\"" + (verb.equals("import") ? " in " + from.name() : "")
                                    + ": " + e.getMessage())
                    .throwException();
        }
    }

    private SourceFile find(SourceFile from, String id, String verb) {
        Path folder = Objects.requireNonNull(from.path().getParent());
        try {
            boolean relative = id.matches("(?s)\\.\\.?(/.*)?");
            if (id.startsWith("/")
                    || (relative && !folder.resolve(id).normalize().startsWith(root))) {
                throw new NotFound("it is outside the mod's folder");
            }
            Optional<Path> file = relative
                    ? fileOrFolder(folder.resolve(id))
                    : id.startsWith("#") ? aliased(folder, id, verb) : inPackage(folder, id, verb);
            return new SourceFile(
                    root,
                    file.orElseThrow(
                            () -> new NotFound("the mod had no such file when it loaded, outside config/ and data/")));
        } catch (InvalidPathException e) {
            throw new NotFound(e.getReason());
        }
    }

    private Optional<Path> fileOrFolder(Path path) {
        Path place = path.normalize();
        Optional<String> main = packageIn(place).flatMap(json -> text(json.getMember("main")));
        return file(place)
                .or(() -> main.flatMap(name -> file(place.resolve(name))
                        .or(() -> file(place.resolve(name).resolve("index")))))
                .or(() -> file(place.resolve("index")));
    }

    private Optional<Path> file(Path path) {
        return ENDINGS.stream()
                .map(ending -> Path.of(path.normalize() + ending))
                .filter(file -> file.startsWith(root) && Files.isRegularFile(file))
                .findFirst();
    }

    private Optional<Path> inPackage(Path from, String id, String verb) {
        Matcher parts = PACKAGE.matcher(id);
        for (Path folder : parts.matches() ? upwards(from) : List.<Path>of()) {
            Path found = folder.resolve("node_modules").resolve(parts.group(1));
            String inside = "." + Objects.requireNonNullElse(parts.group(2), "");
            Optional<Value> exports =
                    packageIn(found).map(json -> json.getMember("exports")).filter(value -> !value.isNull());
            if (exports.isPresent()) {
                String target = exported(exports.get(), inside, verb)
                        .orElseThrow(() -> new NotFound("the package does not export it"));
                return file(found.resolve(target));
            }
            if (Files.isDirectory(found) || file(found).isPresent()) {
                return fileOrFolder(found.resolve(inside));
            }
        }
        throw new NotFound(
                OF_NODE.matcher(id).matches()
                        ? "Node's own modules are absent here. Use Java's classes, through Java.type"
                        : "it is neither in the mod's node_modules/ nor a script among its dependencies, and a file's path starts with ./ or ../");
    }

    private Optional<Path> aliased(Path from, String id, String verb) {
        return nearestPackage(from)
                .flatMap(folder -> packageIn(folder)
                        .map(json -> json.getMember("imports"))
                        .flatMap(imports -> exported(imports, id, verb))
                        .flatMap(target -> target.startsWith("./")
                                ? file(folder.resolve(target))
                                : inPackage(folder, target, verb)));
    }

    /** What {@code exports} or {@code imports} give for a path: by its own key, or else by the pattern with the longest start. */
    private Optional<String> exported(Value map, String path, String verb) {
        List<String> keys = map.hasMembers() && !map.hasArrayElements() ? List.copyOf(map.getMemberKeys()) : List.of();
        if (keys.stream().noneMatch(key -> key.matches("[.#].*"))) {
            return path.equals(".") ? target(map, verb) : Optional.empty();
        }
        if (keys.contains(path)) {
            return target(map.getMember(path), verb);
        }
        return keys.stream()
                .filter(key -> starIn(key, path).isPresent())
                .max(Comparator.comparing((String key) -> key.indexOf('*')).thenComparing(String::length))
                .flatMap(key -> target(map.getMember(key), verb)
                        .map(target -> target.replace("*", starIn(key, path).orElseThrow())));
    }

    private static Optional<String> starIn(String pattern, String path) {
        String[] ends = pattern.split("\\*", 2);
        return ends.length == 2
                        && path.length() >= pattern.length()
                        && path.startsWith(ends[0])
                        && path.endsWith(ends[1])
                ? Optional.of(path.substring(ends[0].length(), path.length() - ends[1].length()))
                : Optional.empty();
    }

    /** The first choice that applies. That for {@code node} does not, as it would need Node's modules. */
    private static Optional<String> target(Value choices, String verb) {
        if (!choices.hasMembers() || choices.isString()) {
            return text(choices);
        }
        Stream<Value> applying = choices.hasArrayElements()
                ? Conversion.elements(choices).stream()
                : choices.getMemberKeys().stream()
                        .filter(Set.of(verb, "default")::contains)
                        .map(choices::getMember);
        return applying.flatMap(choice -> target(choice, verb).stream()).findFirst();
    }

    /** Whether its ending, or the {@code type} of its package, makes it an ES module. */
    boolean isDeclaredEsModule(SourceFile file) {
        return file.endsWith(".mjs")
                || (file.endsWith(".js")
                        && nearestPackage(Objects.requireNonNull(file.path().getParent()))
                                .flatMap(this::packageIn)
                                .flatMap(json -> text(json.getMember("type")))
                                .equals(Optional.of("module")));
    }

    private Optional<Path> nearestPackage(Path from) {
        return upwards(from).stream()
                .filter(folder -> packageIn(folder).isPresent())
                .findFirst();
    }

    private List<Path> upwards(Path from) {
        return Stream.iterate(from, folder -> folder != null && folder.startsWith(root), Path::getParent)
                .toList();
    }

    private Optional<Value> packageIn(Path folder) {
        return packages.computeIfAbsent(
                folder,
                unused -> Optional.of(folder.resolve("package.json"))
                        .filter(file -> file.startsWith(root) && Files.isRegularFile(file))
                        .map(file -> new SourceFile(root, file).parseJson(realm))
                        .filter(Value::hasMembers));
    }

    private static Optional<String> text(@Nullable Value value) {
        return value != null && value.isString() ? Optional.of(value.asString()) : Optional.empty();
    }

    private static final class NotFound extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotFound(String reason) {
            super(reason);
        }
    }
}
