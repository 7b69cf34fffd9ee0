package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A message on a socket: {@code Content-Length: N}, an empty line, and N bytes. */
final class Frames {
    static final String CLOSED = "it closed the connection";

    private static final int HEADER_BYTES = 1024;
    private static final Pattern LENGTH = Pattern.compile("(?im)^Content-Length: *(\\d{1,18}) *$");

    private Frames() {}

    /** @throws RpcError if the message has more than {@code most} bytes */
    static byte[] write(String message, int most) {
        byte[] body = message.getBytes(UTF_8);
        if (body.length > most) {
            throw new RpcError("a message of " + body.length + " bytes is over the limit of " + most);
        }
        byte[] header = ("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8);
        return ByteBuffer.allocate(header.length + body.length)
                .put(header)
                .put(body)
                .array();
    }

    /** Fails before a message of more than {@code most} bytes is in memory. */
    static String read(InputStream in, int most) throws IOException {
        Matcher declared = LENGTH.matcher(header(in));
        if (!declared.find()) {
            throw new IOException("it sent a message without a Content-Length");
        }
        long length = Long.parseLong(declared.group(1));
        if (length > most) {
            throw new IOException("it sent a message of more than " + most + " bytes");
        }
        byte[] body = in.readNBytes((int) length);
        if (body.length < length) {
            throw new EOFException(CLOSED);
        }
        return new String(body, UTF_8);
    }

    private static String header(InputStream in) throws IOException {
        var header = new StringBuilder();
        for (int count = 0, newlines = 0; newlines < 2; count++) {
            int next = in.read();
            if (next < 0 || count == HEADER_BYTES) {
                throw new IOException(next < 0 ? CLOSED : "it sent a header of more than " + HEADER_BYTES + " bytes");
            }
            // Line ends before a header are passed over, as a person or a script may end a message with one.
            if (next != '\r' && (next != '\n' || !header.isEmpty())) {
                header.append((char) next);
                newlines = next == '\n' ? newlines + 1 : 0;
            }
        }
        return header.toString();
    }
}
