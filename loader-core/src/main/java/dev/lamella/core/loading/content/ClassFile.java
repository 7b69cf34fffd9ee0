package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.Text;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Parses what the runtime must know of a class file before there is a layer to load it in. See chapter 4 of the JVM's
 * specification.
 */
public final class ClassFile {
    private static final int MAGIC = 0xcafebabe;
    private static final int RELEASE_OFFSET = 44;

    private final DataInputStream in;
    private final String[] texts;
    private final int[] classNames;
    private final List<String> interfaces = new ArrayList<>();
    private final int access;

    private ClassFile(byte[] bytes) throws IOException {
        in = new DataInputStream(new ByteArrayInputStream(bytes));
        if (in.readInt() != MAGIC) {
            throw new IOException("it is no class file");
        }
        in.skipNBytes(4);
        texts = new String[in.readUnsignedShort()];
        classNames = new int[texts.length];
        for (int i = 1; i < texts.length; i++) {
            switch (in.readUnsignedByte()) {
                case 1 -> texts[i] = in.readUTF();
                case 7 -> classNames[i] = in.readUnsignedShort();
                case 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 5, 6 -> {
                    in.skipNBytes(8);
                    i++;
                }
                default -> in.skipNBytes(4);
            }
        }
        access = in.readUnsignedShort();
        in.skipNBytes(4);
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            interfaces.add(className(classNames[in.readUnsignedShort()]));
        }
    }

    public static ClassFile read(ModContent content, String file) throws IOException {
        try {
            return new ClassFile(content.read(file));
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new IOException(Text.quote(file) + " cannot be read as a class");
        }
    }

    /** The readable classes of a jar by name, of those whose constants have the text, such as a method's name. */
    public static Map<String, ClassFile> mentioning(ModContent content, String text) {
        Map<String, ClassFile> found = new TreeMap<>();
        for (String file : content.classFiles()) {
            try {
                byte[] bytes = content.read(file);
                if (new String(bytes, StandardCharsets.ISO_8859_1).contains(text)) {
                    found.put(file.substring(0, file.lastIndexOf('.')).replace('/', '.'), new ClassFile(bytes));
                }
            } catch (IOException | IndexOutOfBoundsException e) {
                // Not a class that the JVM would load either.
            }
        }
        return found;
    }

    /** The Java release that the start of a file asks for, or 0 if it is no class file. */
    static int release(byte[] start, int length) {
        boolean isClass = length >= 8 && start[0] == (byte) 0xca && start[1] == (byte) 0xfe;
        return isClass ? ((start[6] & 0xff) << 8 | (start[7] & 0xff)) - RELEASE_OFFSET : 0;
    }

    /** Whether the class is public, can have instances and names the interface itself. */
    public boolean isConcrete(Class<?> implemented) {
        return Modifier.isPublic(access) && !Modifier.isAbstract(access) && interfaces.contains(implemented.getName());
    }

    /** Every class that this one refers to by name, arrays aside. */
    public List<String> referencedClasses() {
        List<String> names = new ArrayList<>();
        for (int index : classNames) {
            if (index > 0 && index < texts.length && texts[index] != null && !texts[index].startsWith("[")) {
                names.add(className(index));
            }
        }
        return names;
    }

    /** The value of an annotation on the class whose one element is a string, or {@code null}. Call it once. */
    public @Nullable String annotationValue(Class<? extends Annotation> annotation) throws IOException {
        String wanted = annotation.descriptorString();
        skipMembers();
        skipMembers();
        for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
            boolean annotations = "RuntimeVisibleAnnotations".equals(text());
            int length = in.readInt();
            if (!annotations) {
                in.skipNBytes(length);
                continue;
            }
            for (int count = in.readUnsignedShort(); count > 0; count--) {
                boolean found = wanted.equals(text());
                String value = readElements();
                if (found) {
                    return value;
                }
            }
        }
        return null;
    }

    private void skipMembers() throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            in.skipNBytes(6);
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipNBytes(2);
                in.skipNBytes(in.readInt());
            }
        }
    }

    /** Reads an annotation's elements, and returns the last one if it is a string. */
    private @Nullable String readElements() throws IOException {
        String value = null;
        for (int count = in.readUnsignedShort(); count > 0; count--) {
            in.skipNBytes(2);
            value = readValue();
        }
        return value;
    }

    private @Nullable String readValue() throws IOException {
        switch (in.readUnsignedByte()) {
            case 's' -> {
                return text();
            }
            case 'e' -> in.skipNBytes(4);
            case '@' -> {
                in.skipNBytes(2);
                readElements();
            }
            case '[' -> {
                for (int count = in.readUnsignedShort(); count > 0; count--) {
                    readValue();
                }
            }
            default -> in.skipNBytes(2);
        }
        return null;
    }

    private @Nullable String text() throws IOException {
        int index = in.readUnsignedShort();
        return index < texts.length ? texts[index] : null;
    }

    private String className(int index) {
        return String.valueOf(texts[index]).replace('/', '.');
    }
}
