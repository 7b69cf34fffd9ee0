package dev.lamella.core.lifecycle.usage;

import dev.lamella.api.UsageMXBean;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Shows one runtime's figures in the platform's MBean server. */
final class UsageBean {
    private UsageBean() {}

    /** Returns what takes the bean out again. */
    static Runnable register(Path home, UsageMXBean usage) {
        try {
            var name = new ObjectName("dev.lamella:type=Usage,home=" + ObjectName.quote(home.toString()));
            ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(new StandardMBean(usage, UsageMXBean.class, true), name);
            return () -> unregister(name);
        } catch (JMException e) {
            Log.CORE.warn("JMX cannot show what the mods cost: {}", ErrorText.describe(e));
            return () -> {};
        }
    }

    private static void unregister(ObjectName name) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            // A client has done so.
        }
    }
}
