package dev.lamella.stress.files;

import static dev.lamella.stress.files.FaultyFileSystem.unwrap;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.lamella.stress.files.Operation.Kind;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Passes file operations on to the default provider, once its {@link Faults} have seen them. One folder may be a mount. */
final class FaultyProvider extends FileSystemProvider {
    private static final FileSystemProvider REAL = FileSystems.getDefault().provider();

    private final FaultyFileSystem system = new FaultyFileSystem(this);
    private final Path root;
    private final Path mount;
    private Faults faults = Faults.NONE;

    /** The {@code mount} is a folder that looks like another file system, or {@code null}. */
    FaultyProvider(Path root, Path mount) {
        this.root = root;
        this.mount = mount;
    }

    Path wrap(Path real) {
        return system.wrap(real);
    }

    synchronized void inject(Faults faults) {
        this.faults = faults;
    }

    synchronized void before(Kind kind, Path path) throws IOException {
        Path real = unwrap(path).toAbsolutePath().normalize();
        if (real.startsWith(root) && !real.startsWith(root.resolve(Tree.RUNTIME))) {
            faults.before(new Operation(kind, root.relativize(real).toString()));
        }
    }

    private boolean crossesMount(Path from, Path to) throws IOException {
        return mount != null && isMounted(from) != isMounted(to);
    }

    private boolean isMounted(Path path) throws IOException {
        return unwrap(path).toAbsolutePath().getParent().toRealPath().startsWith(mount);
    }

    private void requireNoMountPoint(Path path) throws IOException {
        if (unwrap(path).equals(mount)) {
            throw new FileSystemException(path.toString(), null, "Device or resource busy");
        }
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        boolean creates =
                options.contains(StandardOpenOption.CREATE) || options.contains(StandardOpenOption.CREATE_NEW);
        before(creates && !Files.exists(path) ? Kind.CREATE : Kind.OPEN, path);
        Set<OpenOption> unsynced = new HashSet<>(options);
        unsynced.removeAll(Set.of(StandardOpenOption.SYNC, StandardOpenOption.DSYNC));
        return new FaultyChannel(REAL.newFileChannel(unwrap(path), unsynced, attributes), this, path);
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        before(Kind.LIST, folder);
        List<Path> entries = new ArrayList<>();
        try (var real = REAL.newDirectoryStream(unwrap(folder), entry -> filter.accept(wrap(entry)))) {
            real.forEach(entry -> entries.add(wrap(entry)));
        }
        // An operation's number must mean the same in each run.
        Collections.sort(entries);
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        // Even a full disk says that a folder exists, which Files.createDirectories relies on.
        if (!Files.exists(folder, NOFOLLOW_LINKS)) {
            before(Kind.CREATE, folder);
        }
        REAL.createDirectory(unwrap(folder), attributes);
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes) throws IOException {
        before(Kind.CREATE, link);
        REAL.createSymbolicLink(unwrap(link), unwrap(target), attributes);
    }

    @Override
    public void createLink(Path link, Path existing) throws IOException {
        before(Kind.CREATE, link);
        if (crossesMount(existing, link)) {
            throw new FileSystemException(link.toString(), existing.toString(), "Invalid cross-device link");
        }
        REAL.createLink(unwrap(link), unwrap(existing));
    }

    @Override
    public void delete(Path path) throws IOException {
        before(Kind.DELETE, path);
        requireNoMountPoint(path);
        REAL.delete(unwrap(path));
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) throws IOException {
        before(Kind.COPY, to);
        REAL.copy(unwrap(from), unwrap(to), options);
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        before(Kind.MOVE, from);
        requireNoMountPoint(from);
        requireNoMountPoint(to);
        if (!crossesMount(from, to)) {
            REAL.move(unwrap(from), unwrap(to), options);
        } else if (List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)) {
            throw new AtomicMoveNotSupportedException(from.toString(), to.toString(), "Invalid cross-device link");
        } else {
            copyAndDelete(from, to, options);
        }
    }

    /** Moves as the JDK does between file systems. */
    private void copyAndDelete(Path from, Path to, CopyOption... options) throws IOException {
        if (Files.isDirectory(from, NOFOLLOW_LINKS) && from.toFile().list().length > 0) {
            throw new DirectoryNotEmptyException(from.toString());
        }
        if (List.of(options).contains(StandardCopyOption.REPLACE_EXISTING)) {
            deleteIfExists(to);
        }
        copy(from, to, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
        try {
            delete(from);
        } catch (IOException e) {
            REAL.delete(unwrap(to));
            throw e;
        }
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) throws IOException {
        before(Kind.SET_ATTRIBUTE, path);
        REAL.setAttribute(unwrap(path), attribute, value, options);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        V real = REAL.getFileAttributeView(unwrap(path), type, options);
        InvocationHandler handler = (proxy, method, args) -> {
            if (method.getName().startsWith("set")) {
                before(Kind.SET_ATTRIBUTE, path);
            }
            try {
                return method.invoke(real, args);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return real == null
                ? null
                : type.cast(Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return REAL.readAttributes(unwrap(path), type, options);
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        return REAL.readAttributes(unwrap(path), attributes, options);
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        return wrap(REAL.readSymbolicLink(unwrap(link)));
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        REAL.checkAccess(unwrap(path), modes);
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return REAL.isSameFile(unwrap(one), unwrap(other));
    }

    @Override
    public boolean isHidden(Path path) throws IOException {
        return REAL.isHidden(unwrap(path));
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return REAL.getFileStore(unwrap(path));
    }

    @Override
    public String getScheme() {
        return "faulty";
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException();
    }
}
