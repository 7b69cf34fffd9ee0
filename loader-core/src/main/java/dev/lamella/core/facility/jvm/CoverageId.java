package dev.lamella.core.facility.jvm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Gives a rewritten class the id that JaCoCo computes for the class as it was compiled. JaCoCo's report finds a class's
 * coverage by that id, which is the CRC-64 of the class file. So the file gets a last attribute of eight bytes, which
 * restore the original checksum.
 */
final class CoverageId extends Attribute {
    static final boolean IS_NEEDED = ClassLoader.getSystemResource("org/jacoco/agent/rt/RT.class") != null;

    /** The polynomial of ISO 3309, with its bits reversed. */
    private static final long POLYNOMIAL = 0xD800000000000000L;

    CoverageId() {
        super("dev.lamella.CoverageId");
    }

    @Override
    protected ByteVector write(ClassWriter writer, byte[] code, int length, int stack, int locals) {
        return new ByteVector().putLong(0);
    }

    /** Fills in the attribute, with which the rewritten file must end. */
    static void restore(byte[] original, byte[] rewritten) {
        long wanted = checksum(original, original.length);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            wanted = wanted < 0 ? (wanted ^ POLYNOMIAL) << 1 | 1 : wanted << 1;
        }
        int end = rewritten.length - Long.BYTES;
        ByteBuffer.wrap(rewritten).order(ByteOrder.LITTLE_ENDIAN).putLong(end, wanted ^ checksum(rewritten, end));
    }

    private static long checksum(byte[] file, int length) {
        long sum = 0;
        for (int i = 0; i < length; i++) {
            // JaCoCo counts a class of Java 9 as one of Java 8.
            sum ^= i == 7 && file[i] == Opcodes.V9 ? Opcodes.V1_8 : file[i] & 0xff;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                sum = (sum & 1) == 0 ? sum >>> 1 : (sum >>> 1) ^ POLYNOMIAL;
            }
        }
        return sum;
    }
}
