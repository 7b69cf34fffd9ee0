package dev.lamella.core.facility.jvm;

import dev.lamella.core.facility.jvm.Redirect.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * Collects the calls that each kind of clean-up asks to have redirected, and looks for them in a class file. Each clean-up lists its calls in a constant.
 * A line has a class of the JDK, with {@code +} if its subtypes count too, and then its methods. The lists are text for two reasons: a start then
 * loads none of these classes, and some of the methods do not exist in Java 17.
 */
final class Redirects {
    /** Each object of a mod's own class that implements this is observed as if it had called that constructor. */
    static final String EXECUTOR = "java/util/concurrent/Executor";

    private static final int UTF8 = 1;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    /** The length of each kind of constant by its tag, text aside; see 4.4 of the JVM's specification. */
    private static final String LENGTHS = "000559933555500435533";

    private final Map<String, List<Redirect>> byName = new HashMap<>();
    /**
     * Bit filters for the method names that match on any class, and for the owner classes of the other methods. Each
     * has an element for each last letter, with a bit for each length.
     */
    private final long[] inheritedNames = new long[256];

    private final long[] exactOwners = new long[256];

    Redirects() {
        add(Kind.OBSERVE, "BackgroundWork", BackgroundWork.OBSERVED);
        add(Kind.REPLACE, "BackgroundWork", BackgroundWork.REPLACED);
        add(Kind.REPLACE, "ClassPathCalls", ClassPathCalls.REPLACED);
        add(Kind.REPLACE, "FlightRecorderHooks", FlightRecorderHooks.REPLACED);
        add(Kind.REPLACE, "JdkLogging", JdkLogging.REPLACED);
        add(Kind.REPLACE, "JvmDefaults", JvmDefaults.REPLACED);
        add(Kind.OBSERVE, "ManagedBeans", ManagedBeans.OBSERVED);
        add(Kind.REPLACE, "ManagedBeans", ManagedBeans.REPLACED);
        add(Kind.OBSERVE, "MethodHandleCache", MethodHandleCache.OBSERVED);
        add(Kind.SUBSTITUTE, "ModClassValue", ModClassValue.SUBSTITUTED);
        add(Kind.SUBSTITUTE, "ModInheritableThreadLocal", ModInheritableThreadLocal.SUBSTITUTED);
        add(Kind.REPLACE, "ModThreadLocal", ModThreadLocal.REPLACED);
        add(Kind.SUBSTITUTE, "ModThreadLocal", ModThreadLocal.SUBSTITUTED);
        add(Kind.REPLACE, "NativeLibraries", NativeLibraries.REPLACED);
        add(Kind.OBSERVE, "OpenPorts", OpenPorts.OBSERVED);
        add(Kind.REPLACE, "SecurityProviders", SecurityProviders.REPLACED);
        add(Kind.REPLACE, "ShutdownHooks", ShutdownHooks.REPLACED);
        add(Kind.REPLACE, "TimerTasks", TimerTasks.REPLACED);
        add(Kind.REPLACE, "TlsDefaults", TlsDefaults.REPLACED);
        add(Kind.REPLACE, "UrlProtocols", UrlProtocols.REPLACED);
    }

    private void add(Kind kind, String hooks, String rows) {
        for (String row : rows.split("\n", 0)) {
            var words = new StringTokenizer(row);
            String marked = words.nextToken();
            boolean inherited = marked.endsWith("+");
            String owner = marked.replace("+", "").replace('.', '/');
            while (words.hasMoreTokens()) {
                String name = words.nextToken();
                byName.putIfAbsent(name, new ArrayList<>());
                named(name).add(new Redirect(kind, owner, name, inherited, hooks));
                String mark = inherited ? name : owner;
                (inherited ? inheritedNames : exactOwners)[mark.charAt(mark.length() - 1)] |= 1L << mark.length();
            }
        }
    }

    List<Redirect> all() {
        return byName.values().stream().flatMap(List::stream).toList();
    }

    List<Redirect> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /**
     * Whether a class may contain a call from the table, judging by its constant pool. Every class of every mod passes
     * through here and few need rewriting, so this method avoids loading ASM. A damaged file may cause an
     * {@link IndexOutOfBoundsException}.
     */
    boolean mayApplyTo(byte[] file) {
        int[] offsets = new int[u16(file, 8)];
        int at = 10;
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = at;
            if (file[at] == UTF8) {
                at += 3 + u16(file, at + 1);
            } else {
                int length = LENGTHS.charAt(file[at]) - '0';
                at += length;
                i += length == 9 ? 1 : 0;
            }
        }
        for (int offset : offsets) {
            if ((file[offset] == METHOD || file[offset] == INTERFACE_METHOD) && mayApplyTo(file, offsets, offset)) {
                return true;
            }
        }
        for (int i = 0; i < u16(file, at + 6); i++) {
            if (text(file, textOf(file, offsets, at + 8 + 2 * i)).equals(EXECUTOR)) {
                return true;
            }
        }
        return false;
    }

    private boolean mayApplyTo(byte[] file, int[] offsets, int method) {
        int name = textOf(file, offsets, method + 3);
        int owner = textOf(file, offsets, method + 1);
        if (mayBeAmong(inheritedNames, file, name) || mayBeAmong(exactOwners, file, owner)) {
            for (Redirect row : named(text(file, name))) {
                if (row.inherited() || row.owner().equals(text(file, owner))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean mayBeAmong(long[] texts, byte[] file, int text) {
        int length = u16(file, text + 1);
        return (texts[file[text + 2 + length] & 0xff] & 1L << length) != 0;
    }

    /**
     * Returns the offset of the name of the class or member whose constant pool index is stored at {@code reference}.
     */
    private static int textOf(byte[] file, int[] offsets, int reference) {
        return offsets[u16(file, offsets[u16(file, reference)] + 1)];
    }

    private static String text(byte[] file, int at) {
        return new String(file, at + 3, u16(file, at + 1), StandardCharsets.ISO_8859_1);
    }

    private static int u16(byte[] file, int at) {
        return (file[at] & 0xff) << 8 | (file[at + 1] & 0xff);
    }
}
