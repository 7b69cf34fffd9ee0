package dev.lamella.core.facility.jvm;

import dev.lamella.core.facility.jvm.Redirect.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The table of the JDK's calls that are redirected in a mod's classes, and a quick look for them in a class file. */
final class Redirects {
    /**
     * Each row has the class of the hooks, which also undoes them; a class of the JDK, with {@code +} if its subtypes
     * count; and the methods. They are text so that a start loads none of these classes.
     */
    private static final String REPLACED = """
            ShutdownHooks       java.lang.Runtime addShutdownHook removeShutdownHook exit halt
            ShutdownHooks       java.lang.System exit
            BackgroundWork      java.util.concurrent.Executors newSingleThreadExecutor newSingleThreadScheduledExecutor
            BackgroundWork      java.util.concurrent.Executors newThreadPerTaskExecutor newVirtualThreadPerTaskExecutor
            BackgroundWork      java.util.concurrent.CompletableFuture+ delayedExecutor
            TimerTasks          java.util.Timer+ schedule scheduleAtFixedRate
            JvmDefaults         java.lang.System setIn setOut setErr
            JvmDefaults         java.lang.Thread+ setDefaultUncaughtExceptionHandler
            JvmDefaults         java.net.Authenticator+ setDefault
            JvmDefaults         java.net.CookieHandler+ setDefault
            JvmDefaults         java.net.ProxySelector+ setDefault
            JvmDefaults         java.net.ResponseCache+ setDefault
            JvmDefaults         java.util.Locale setDefault
            JvmDefaults         java.util.TimeZone+ setDefault
            JvmDefaults         javax.security.auth.login.Configuration+ setConfiguration
            TlsDefaults         javax.net.ssl.SSLContext+ setDefault
            TlsDefaults         javax.net.ssl.HttpsURLConnection+ setDefaultSSLSocketFactory setDefaultHostnameVerifier
            JdkLogging          java.util.logging.Logger+ addHandler removeHandler setLevel setFilter setUseParentHandlers
            JdkLogging          java.util.logging.Handler+ setLevel setFilter setFormatter setErrorManager
            JdkLogging          java.util.logging.LogManager reset readConfiguration updateConfiguration
            JdkLogging          java.util.logging.LogManager addConfigurationListener
            SecurityProviders   java.security.Security addProvider insertProviderAt removeProvider
            ManagedBeans        javax.management.MBeanServerConnection+ addNotificationListener
            ManagedBeans        javax.management.MBeanServer+ registerMBean
            ManagedBeans        javax.management.NotificationBroadcaster+ addNotificationListener
            FlightRecorderHooks jdk.jfr.FlightRecorder addListener addPeriodicEvent getFlightRecorder
            UrlProtocols        java.net.URL setURLStreamHandlerFactory
            NativeLibraries     java.lang.System load loadLibrary
            NativeLibraries     java.lang.Runtime load loadLibrary
            ClassPathCalls      java.util.ResourceBundle+ getBundle
            ClassPathCalls      org.slf4j.LoggerFactory getILoggerFactory
            ModThreadLocal      java.lang.ThreadLocal+ withInitial
            """;

    private static final String OBSERVED = """
            BackgroundWork      java.lang.Thread <init>
            BackgroundWork      java.lang.Thread+ startVirtualThread
            BackgroundWork      java.lang.Thread$Builder start unstarted
            BackgroundWork      java.lang.Thread$Builder$OfPlatform start unstarted
            BackgroundWork      java.lang.Thread$Builder$OfVirtual start unstarted
            BackgroundWork      java.lang.ThreadGroup <init>
            BackgroundWork      java.util.Timer <init>
            BackgroundWork      java.util.concurrent.ThreadFactory newThread
            BackgroundWork      java.util.concurrent.Executors newFixedThreadPool newCachedThreadPool
            BackgroundWork      java.util.concurrent.Executors newScheduledThreadPool newWorkStealingPool
            BackgroundWork      java.util.concurrent.AbstractExecutorService <init>
            BackgroundWork      java.util.concurrent.ThreadPoolExecutor <init>
            BackgroundWork      java.util.concurrent.ScheduledThreadPoolExecutor <init>
            BackgroundWork      java.util.concurrent.ForkJoinPool <init>
            BackgroundWork      java.util.concurrent.ScheduledExecutorService+ scheduleAtFixedRate scheduleWithFixedDelay
            BackgroundWork      java.nio.channels.AsynchronousChannelGroup withFixedThreadPool withCachedThreadPool withThreadPool
            OpenPorts           java.net.ServerSocket <init>
            OpenPorts           javax.net.ServerSocketFactory+ createServerSocket
            OpenPorts           java.nio.channels.ServerSocketChannel open
            OpenPorts           java.nio.channels.AsynchronousServerSocketChannel open
            OpenPorts           java.nio.channels.spi.SelectorProvider+ openServerSocketChannel
            OpenPorts           java.nio.channels.Selector open
            OpenPorts           java.nio.channels.spi.SelectorProvider+ openSelector
            OpenPorts           java.net.DatagramSocket <init>
            OpenPorts           java.nio.channels.DatagramChannel open
            OpenPorts           com.sun.net.httpserver.HttpServer create
            OpenPorts           com.sun.net.httpserver.HttpsServer create
            OpenPorts           java.nio.file.FileSystem+ newWatchService
            ManagedBeans        javax.management.MBeanServerFactory createMBeanServer
            MethodHandleCache   java.lang.invoke.MethodHandles catchException tryFinally identity
            """;

    private static final String SUBSTITUTED = """
            ModThreadLocal      java.lang.ThreadLocal <init>
            ModInheritableThreadLocal java.lang.InheritableThreadLocal <init>
            ModClassValue       java.lang.ClassValue <init>
            """;

    /** Each object of a mod's own class that implements this is observed as if it had called that constructor. */
    static final String EXECUTOR = "java/util/concurrent/Executor";

    private static final int UTF8 = 1;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    /** The length of each kind of constant by its tag, text aside; see 4.4 of the JVM's specification. */
    private static final String LENGTHS = "000559933555500435533";

    private final Map<String, List<Redirect>> byName = new HashMap<>();
    /** The names that count on any class, and the classes of the others: for each last letter, a bit for each length. */
    private final long[] inheritedNames = new long[256];

    private final long[] exactOwners = new long[256];

    Redirects() {
        add(Kind.REPLACE, REPLACED);
        add(Kind.OBSERVE, OBSERVED);
        add(Kind.SUBSTITUTE, SUBSTITUTED);
    }

    private void add(Kind kind, String rows) {
        for (String row : rows.split("\n", 0)) {
            var words = new StringTokenizer(row);
            String hooks = words.nextToken();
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
     * Whether a class may have a call of the table, going by its constants. Every class of every mod comes through here,
     * and few need more, so this leaves ASM unloaded. A damaged file may give {@link IndexOutOfBoundsException}.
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

    /** Where the text is that names the class or the member whose index stands at {@code reference}. */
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
