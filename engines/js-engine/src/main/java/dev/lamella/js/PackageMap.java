package dev.lamella.js;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;

/**
 * The {@code exports} or the {@code imports} of a {@code package.json}, read by Node's algorithm.
 *
 * @param verb {@code import} or {@code require}, which is the condition that applies besides {@code default}. The condition {@code
 *     node} does not, since its files would need Node's own modules
 */
record PackageMap(Value map, String verb) {
    /** What a {@code null} in the map gives. It ends the search, where a condition that does not apply lets it go on. */
    private static final String HIDDEN = "";

    private static final Pattern LEAVES_THE_PACKAGE =
            Pattern.compile("(?i)(^|[/\\\\])(\\.\\.?|node_modules)([/\\\\]|$)");

    /** The target of {@code .}, {@code ./path} or {@code #name}: by its own key, or else by the pattern with the longest start. */
    Optional<String> targetOf(String path) {
        boolean isImport = path.startsWith("#");
        List<String> keys = map.hasMembers() && !map.hasArrayElements() && !map.isString()
                ? List.copyOf(map.getMemberKeys())
                : List.of();
        long paths = keys.stream().filter(key -> key.startsWith(".")).count();
        if (!isImport && paths > 0 && paths < keys.size()) {
            throw new NotFound("the package's \"exports\" mix paths and conditions");
        }
        Optional<String> target;
        if (!isImport && paths == 0) {
            target = path.equals(".") ? choose(map, false) : Optional.empty();
        } else if (keys.contains(path) && !path.contains("*") && !path.endsWith("/")) {
            target = choose(map.getMember(path), isImport);
        } else {
            target = keys.stream()
                    .filter(key -> starIn(key, path).isPresent())
                    .max(Comparator.comparing((String key) -> key.indexOf('*')).thenComparing(String::length))
                    .flatMap(key -> choose(map.getMember(key), isImport)
                            .map(found -> withStar(found, starIn(key, path).orElseThrow())));
        }
        return target.filter(found -> !found.equals(HIDDEN));
    }

    private static Optional<String> starIn(String pattern, String path) {
        String[] ends = pattern.split("\\*", -1);
        return ends.length == 2
                        && path.length() >= pattern.length()
                        && path.startsWith(ends[0])
                        && path.endsWith(ends[1])
                ? Optional.of(path.substring(ends[0].length(), path.length() - ends[1].length()))
                : Optional.empty();
    }

    private static String withStar(String target, String star) {
        if (LEAVES_THE_PACKAGE.matcher(star).find()) {
            throw new NotFound("a path in a package cannot have the parts ., .. or node_modules");
        }
        return target.replace("*", star);
    }

    /** It is empty if no condition applies. */
    private Optional<String> choose(Value choices, boolean isImport) {
        if (choices.isNull()) {
            return Optional.of(HIDDEN);
        } else if (choices.hasArrayElements()) {
            return firstUsable(Conversion.elements(choices), isImport);
        } else if (choices.isString() && isValid(choices.asString(), isImport)) {
            return Optional.of(choices.asString());
        } else if (choices.isString() || choices.isNumber() || choices.isBoolean()) {
            throw new NotFound("the package maps it to " + choices + ", which is no path inside the package");
        }
        for (String condition : choices.getMemberKeys()) {
            Optional<String> chosen = condition.equals(verb) || condition.equals("default")
                    ? choose(choices.getMember(condition), isImport)
                    : Optional.empty();
            if (chosen.isPresent()) {
                return chosen;
            }
        }
        return Optional.empty();
    }

    private Optional<String> firstUsable(List<Value> choices, boolean isImport) {
        boolean hidden = choices.isEmpty();
        for (Value choice : choices) {
            try {
                Optional<String> chosen = choose(choice, isImport);
                if (chosen.isPresent() && !chosen.get().equals(HIDDEN)) {
                    return chosen;
                }
                hidden |= chosen.isPresent();
            } catch (NotFound invalid) {
                hidden = true;
            }
        }
        return hidden ? Optional.of(HIDDEN) : Optional.empty();
    }

    /** Only an import may lead to another package. */
    private static boolean isValid(String target, boolean isImport) {
        return target.startsWith("./")
                ? !LEAVES_THE_PACKAGE.matcher(target.substring(2)).find()
                : isImport && !target.isEmpty() && !target.startsWith("../") && !target.startsWith("/");
    }
}
