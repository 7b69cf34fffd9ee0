package dev.lamella.core.loading.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.net.URLStreamHandler;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * Makes the URLs of a private copy: for a jar's entries, ordinary {@code jar:} URLs that are read from memory. The
 * JDK's own handler would keep the jar open in a global cache, and verify its signature. The same text still works with
 * that handler.
 */
@SuppressWarnings("deprecation") // Java 17 has no other way to give a URL a handler.
final class EntryUrls extends URLStreamHandler {
    private final JarContent content;

    private EntryUrls(JarContent content) {
        this.content = content;
    }

    static URL of(JarContent content, String name) {
        try {
            // URI would compose the accents of a name, which then means another entry.
            String path = "/"
                    + URLEncoder.encode(name, UTF_8)
                            .replace("+", "%20")
                            .replace("%2F", "/")
                            .replace("%24", "$");
            return new URL("jar", "", -1, content.location() + "!" + path, new EntryUrls(content));
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    /**
     * Closes the jar in the JDK's cache, where a library that parsed a URL anew will have left it open.
     *
     * @return false if it was neither there nor on the disk
     */
    static boolean evict(JarContent content) {
        try {
            var connection = (JarURLConnection) new URL("jar:" + content.location() + "!/").openConnection();
            connection.getJarFile().close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static URL plain(String text) {
        try {
            return new URL(text);
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    protected void parseURL(URL url, String spec, int start, int limit) {
        try {
            URL resolved = url.getFile() == null ? plain(spec) : new URL(plain("jar:" + url.getFile()), spec);
            setURL(url, "jar", "", -1, "", null, resolved.getFile(), null, resolved.getRef());
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    protected int hashCode(URL url) {
        return plain(url.toExternalForm()).hashCode();
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        var connection = new Connection(url);
        String name = connection.getEntryName();
        boolean ours = name != null && content.has(name) && url.getFile().startsWith(content.location() + "!/");
        return ours ? connection : plain(url.toExternalForm()).openConnection();
    }

    /** Class-path scanners cast to {@link JarURLConnection} and list the jar. */
    private final class Connection extends JarURLConnection {
        Connection(URL url) throws MalformedURLException {
            super(url);
        }

        @Override
        public void connect() {
            connected = true;
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return new BufferedInputStream(content.open(getEntryName()), 1024);
        }

        @Override
        public long getContentLengthLong() {
            try {
                return content.size(getEntryName());
            } catch (IOException e) {
                return -1;
            }
        }

        @Override
        public @Nullable String getContentType() {
            return guessContentTypeFromName(getEntryName());
        }

        @Override
        public long getLastModified() {
            return content.file().toFile().lastModified();
        }

        @Override
        public JarFile getJarFile() throws IOException {
            var connection = (JarURLConnection) plain(url.toExternalForm()).openConnection();
            connection.setUseCaches(getUseCaches());
            return connection.getJarFile();
        }
    }
}
