package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small archives that inflate to gigabytes, made without compressing that much. */
final class Bombs {
    static final long INFLATED = 3L << 30;

    private static final int CHUNK = 1 << 20;

    private Bombs() {}

    /** A zip with a good manifest, and one file of {@link #INFLATED} zeros that claims the given size. */
    static byte[] zip(String file, long claimed) throws IOException {
        byte[] deflated = deflatedZeros();
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            var entry = new ZipEntry(file);
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(deflated.length);
            entry.setCrc(crc(deflated, 1));
            zip.putNextEntry(entry);
            zip.write(deflated);
            zip.putNextEntry(new ZipEntry("manifest.json"));
            zip.write("{\"name\": \"bomb\", \"entry\": \"mod.jar\"}".getBytes(UTF_8));
        }
        // The first entry was stored as it is; its local and central headers now say that it is deflated.
        ByteBuffer zip = ByteBuffer.wrap(bytes.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        int crc = (int) crc(new byte[CHUNK], INFLATED / CHUNK);
        for (int method : List.of(8, zip.getInt(zip.limit() - 6) + 10)) {
            zip.putShort(method, (short) ZipEntry.DEFLATED)
                    .putInt(method + 6, crc)
                    .putInt(method + 14, (int) claimed);
        }
        return zip.array();
    }

    private static byte[] deflatedZeros() {
        var deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
        byte[] block = new byte[CHUNK];
        deflater.setInput(new byte[CHUNK]);
        int length = deflater.deflate(block, 0, block.length, Deflater.FULL_FLUSH);
        var stream = new ByteArrayOutputStream();
        for (long done = 0; done < INFLATED; done += CHUNK) {
            stream.write(block, 0, length);
        }
        deflater.finish();
        stream.write(block, 0, deflater.deflate(block));
        deflater.end();
        return stream.toByteArray();
    }

    private static long crc(byte[] bytes, long times) {
        var crc = new CRC32();
        for (long i = 0; i < times; i++) {
            crc.update(bytes);
        }
        return crc.getValue();
    }
}
