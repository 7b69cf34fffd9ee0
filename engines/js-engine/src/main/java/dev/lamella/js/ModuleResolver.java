package dev.lamella.js;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Finds the file that an {@code import} or a {@code require} means, by Node's rules, among the files that a mod had when it loaded. */
final class ModuleResolver {
    private static final String MODULES = "node_modules";
    private static final List<List<String>> ENDINGS = List.of(List.of(".js", ".json"), List.of(".mjs", ".cjs"));
    /** A path that ends in a slash, or whose last part is one or two dots. */
    private static final Pattern FOLDER = Pattern.compile("(?s)(.*/)?\\.{0,2}");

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
                    ? fileOrFolder(folder, id)
                    : id.startsWith("#") ? aliased(folder, id, verb) : inPackage(folder, id, verb);
            // As in Node, a linked package is known by its real place, and finds its dependencies from there.
            return new SourceFile(
                    root,
                    file.orElseThrow(() ->
                                    new NotFound("the mod had no such file when it loaded, outside config/ and data/"))
                            .toRealPath());
        } catch (InvalidPathException e) {
            throw new NotFound(e.getReason());
        } catch (IOException e) {
            throw new NotFound("it cannot be read: " + e);
        }
    }

    /** Node's own endings come first, so that the others never change what Node would find. */
    private Optional<Path> fileOrFolder(Path base, String id) {
        Path place = base.resolve(id).normalize();
        boolean folderOnly = FOLDER.matcher(id).matches();
        Optional<Path> main = packageIn(place)
                .flatMap(json -> text(json.getMember("main")))
                .filter(name -> !name.isEmpty())
                .map(place::resolve);
        List<Path> files = new ArrayList<>();
        for (List<String> endings : ENDINGS) {
            if (!folderOnly) {
                files.add(place);
                addEndings(place, endings, files);
            }
            if (main.isPresent()) {
                files.add(main.get());
                addEndings(main.get(), endings, files);
                addEndings(main.get().resolve("index"), endings, files);
            }
            addEndings(place.resolve("index"), endings, files);
        }
        return files.stream().flatMap(file -> file(file).stream()).findFirst();
    }

    private static void addEndings(Path path, List<String> endings, List<Path> files) {
        endings.forEach(ending -> files.add(Path.of(path.normalize() + ending)));
    }

    private Optional<Path> file(Path path) {
        return Optional.of(path.normalize()).filter(file -> file.startsWith(root) && Files.isRegularFile(file));
    }

    private Optional<Path> inPackage(Path from, String id, String verb) {
        Matcher parts = PACKAGE.matcher(id);
        if (!parts.matches()) {
            throw absent(id);
        }
        String name = parts.group(1);
        String inside = "." + Objects.requireNonNullElse(parts.group(2), "");
        Optional<Path> itself = nearestPackage(from)
                .filter(folder ->
                        member(folder, "name").flatMap(ModuleResolver::text).equals(Optional.of(name)))
                .filter(folder -> member(folder, "exports").isPresent());
        if (itself.isPresent()) {
            return exported(itself.get(), inside, verb);
        }
        boolean exists = false;
        for (Path folder : upwards(from)) {
            Path modules = folder.resolve(MODULES);
            if (folder.endsWith(MODULES)) {
                continue;
            }
            if (member(modules.resolve(name), "exports").isPresent()) {
                return exported(modules.resolve(name), inside, verb);
            }
            Optional<Path> file = fileOrFolder(modules, id);
            exists |= Files.isDirectory(modules.resolve(name));
            // Only a require goes on to the next copy of a package.
            if (file.isPresent() || (exists && verb.equals("import"))) {
                return file;
            }
        }
        if (!exists) {
            throw absent(id);
        }
        return Optional.empty();
    }

    private NotFound absent(String id) {
        String pnpm = Files.isDirectory(root.resolve(MODULES).resolve(".pnpm"))
                ? ". The command install turns pnpm's links into copies, so pack a mod with pnpm's node-linker=hoisted"
                : "";
        return new NotFound(
                OF_NODE.matcher(id).matches()
                        ? "Node's own modules are absent here. Use Java's classes, through Java.type"
                        : "it is neither in the mod's node_modules/ nor a script among its dependencies, and a file's path starts with ./ or ../"
                                + pnpm);
    }

    private Optional<Path> exported(Path folder, String path, String verb) {
        return file(folder.resolve(new PackageMap(member(folder, "exports").orElseThrow(), verb)
                .targetOf(path)
                .orElseThrow(() -> new NotFound("the package does not export it"))));
    }

    private Optional<Path> aliased(Path from, String id, String verb) {
        return nearestPackage(from)
                .flatMap(folder -> member(folder, "imports")
                        .flatMap(imports -> new PackageMap(imports, verb).targetOf(id))
                        .flatMap(target -> target.startsWith("./")
                                ? file(folder.resolve(target))
                                : inPackage(folder, target, verb)));
    }

    /** A key of a folder's {@code package.json}, unless it is missing or {@code null}. */
    private Optional<Value> member(Path folder, String key) {
        return packageIn(folder).map(json -> json.getMember(key)).filter(value -> !value.isNull());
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
                .takeWhile(folder -> !folder.endsWith(MODULES))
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
}
