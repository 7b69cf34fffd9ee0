package dev.lamella.core.loading.content;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipException;

/** Thrown for a file that may be intact, but is packed in a way that Lamella does not read. */
final class UnsupportedZipException extends ZipException {
    private static final long serialVersionUID = 1;

    private record Signature(int offset, String hex, String format) {}

    private static final List<Signature> SIGNATURES = List.of(
            new Signature(0, "1f8b08", "a gzip archive (.tar.gz)"),
            new Signature(0, "425a68", "a bzip2 archive (.tar.bz2)"),
            new Signature(0, "fd377a585a00", "an xz archive (.tar.xz)"),
            new Signature(0, "28b52ffd", "a Zstandard archive (.tar.zst)"),
            new Signature(0, "377abcaf271c", "a 7z archive"),
            new Signature(0, "526172211a07", "a RAR archive"),
            new Signature(257, "7573746172", "a tar archive"));

    private UnsupportedZipException(String message) {
        super(message);
    }

    /**
     * Refuses a file that begins like another kind of archive. Such an archive may well end like a zip if it contains a
     * jar.
     */
    static void refuseOtherFormats(ByteBuffer file) throws UnsupportedZipException {
        for (Signature signature : SIGNATURES) {
            ByteBuffer magic = ByteBuffer.wrap(HexFormat.of().parseHex(signature.hex()));
            if (file.limit() >= signature.offset() + magic.limit()
                    && file.slice(signature.offset(), magic.limit()).equals(magic)) {
                throw new UnsupportedZipException("it is " + signature.format() + ", not a zip");
            }
        }
    }

    static UnsupportedZipException encrypted() {
        return new UnsupportedZipException("it is encrypted");
    }

    /** {@code method} is the number that the zip format gives a compression. */
    static UnsupportedZipException compressedWith(int method) {
        String name = switch (method) {
            case 9 -> "Deflate64";
            case 12 -> "bzip2";
            case 14 -> "LZMA";
            case 93 -> "Zstandard";
            case 95 -> "xz";
            case 98 -> "PPMd";
            default -> "method " + method;
        };
        return new UnsupportedZipException("it is compressed with " + name + ", and only Deflate is supported");
    }
}
