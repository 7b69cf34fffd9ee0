package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;

/** The socket of a home, {@code .lamella/console/socket}. Its folder keeps out all but its owner. */
record SocketFile(Path path) {
    /** An address holds 108 bytes on Linux and Windows and 104 on macOS, of which the JDK uses two fewer. */
    private static final int MAX_ADDRESS_BYTES = 100;

    interface Use<T> {
        T of(UnixDomainSocketAddress address) throws IOException;
    }

    static SocketFile of(Path home) {
        return new SocketFile(home.toAbsolutePath().resolve(".lamella/console/socket"));
    }

    /** Makes way for a new socket. The caller holds the home's lock, so any socket that is here is a dead process's. */
    void prepare() throws IOException {
        Path folder = folder();
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            Files.deleteIfExists(folder);
            Files.createDirectories(folder);
        }
        AclFileAttributeView acl = Files.getFileAttributeView(folder, AclFileAttributeView.class);
        if (acl == null) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        } else {
            acl.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(acl.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .setFlags(AclEntryFlag.FILE_INHERIT)
                    .build()));
        }
        Files.deleteIfExists(path);
    }

    /** Binds or connects. A path that is too long for an address is reached through a short link, made for the moment. */
    <T> T withAddress(Use<T> use) throws IOException {
        if (path.toString().getBytes(UTF_8).length <= MAX_ADDRESS_BYTES) {
            return use.of(UnixDomainSocketAddress.of(path));
        }
        Path link = Files.createTempDirectory("lamella").resolve("to");
        try {
            Files.createSymbolicLink(link, folder());
            return use.of(UnixDomainSocketAddress.of(link.resolve(path.getFileName())));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(Objects.requireNonNull(link.getParent()));
        }
    }

    Path folder() {
        return Objects.requireNonNull(path.getParent());
    }
}
