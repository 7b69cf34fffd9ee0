package dev.lamella.repositories;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;

/** The rules for the URL of a repository. */
final class RepositoryUrls {
    private RepositoryUrls() {}

    /** A URL that is wrong is not repeated in the message, since it may have a password. */
    static URI parse(String url, String place) throws IOException {
        try {
            var uri = new URI(url.strip().replace(" ", "%20"));
            if (String.valueOf(uri.getRawAuthority()).contains("@") || uri.getRawQuery() != null) {
                throw new IOException(
                        place
                                + " has a URL with a user, a password or a query. Put credentials into a <server> of Maven's settings.xml.");
            }
            if (isFile(uri)
                    ? !uri.isOpaque()
                    : String.valueOf(uri.getScheme()).matches("(?i)https?") && uri.getRawAuthority() != null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw new IOException(place + " has a malformed URL: " + e.getReason() + ".");
        }
        throw new IOException(place + " has a URL that begins neither with https:// nor with file:/.");
    }

    static boolean isFile(URI uri) {
        return "file".equalsIgnoreCase(uri.getScheme());
    }

    /** Whoever can change a plain HTTP reply can change its checksum too. */
    static void requireSafe(URI uri) throws IOException {
        if ("http".equalsIgnoreCase(uri.getScheme())
                && !String.valueOf(uri.getHost()).matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]")) {
            throw new IOException("The repository " + uri
                    + " uses plain HTTP, over which anybody on the way could swap a mod. Use https.");
        }
    }
}
