package dev.lamella.spring;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Lists the classes of the application's libraries that the JVM has loaded. Many caches lie in classes of which no object exists. */
final class LoadedClasses {
    /** A line of the hierarchy is a class, a slash and the address of its loader, which the JDK's core classes do not have. */
    private static final Pattern CLASS = Pattern.compile("--([^/\\s]++)/0x\\p{XDigit}++(?!/)");

    private LoadedClasses() {}

    /** It is empty on a JVM that lacks HotSpot's diagnostic commands. */
    static List<Class<?>> of(HostLibraries libraries) {
        List<Class<?>> classes = new ArrayList<>();
        for (Matcher line = CLASS.matcher(hierarchy()); line.find(); ) {
            libraries.find(line.group(1)).ifPresent(classes::add);
        }
        return classes;
    }

    private static String hierarchy() {
        try {
            return (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmClassHierarchy",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
        } catch (JMException unsupported) {
            return "";
        }
    }
}
