package dev.lamella.core.operator.deploy;

import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the source of a package, which is {@code mvn:} and its coordinates, or else a path. */
final class Sources {
    private static final String PREFIX = "mvn:";
    private static final Pattern COORDINATES = Pattern.compile("(\\w[\\w.-]*):(\\w[\\w.-]*)(?::(\\w[\\w.+-]*))?");

    private Sources() {}

    static boolean isInRepository(String source) {
        return source.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    static Coordinates coordinates(String source) throws BadInput {
        Matcher parts = COORDINATES.matcher(source.substring(PREFIX.length()));
        if (!parts.matches() || source.contains("..")) {
            // It is not repeated, since it may be a URL with a password.
            throw new BadInput(
                    "A source that begins with mvn: must be mvn:GROUP:ARTIFACT or mvn:GROUP:ARTIFACT:VERSION.");
        }
        if (source.endsWith(":LATEST") || source.endsWith(":RELEASE")) {
            throw new BadInput("Leave the version out to get the newest release.");
        }
        return new Coordinates(parts.group(1), parts.group(2), Objects.requireNonNullElse(parts.group(3), ""));
    }

    /** A relative path starts at {@code base}. */
    static Path path(Path base, String source) throws BadInput {
        if (source.matches("(?is)[a-z]{2,}://.*")) {
            throw new BadInput(
                    "A package cannot be installed from a URL. Name a file, or put the URL of its repository into"
                            + " lamella.json and name mvn:GROUP:ARTIFACT.");
        }
        return FolderNames.resolve(base, source);
    }
}
