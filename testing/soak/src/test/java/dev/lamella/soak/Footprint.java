package dev.lamella.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** What this JVM uses after a full collection. Descriptors count as 0 on a system that does not tell. */
record Footprint(long heapKiB, long metaspaceKiB, int classes, int threads, long descriptors) {
    static Footprint now() {
        System.gc();
        long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
        return new Footprint(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                metaspace >> 10,
                ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : 0);
    }

    /** The allowances do not grow with the number of reloads. They cover classes that are loaded late, and idle workers. */
    void assertNoLargerThan(Footprint before) {
        String both = before + " became " + this;
        assertThat(heapKiB).as(both).isLessThanOrEqualTo(before.heapKiB + 2048);
        assertThat(metaspaceKiB).as(both).isLessThanOrEqualTo(before.metaspaceKiB + 4096);
        assertThat(threads).as(both).isLessThanOrEqualTo(before.threads + 2);
        assertThat(descriptors).as(both).isLessThanOrEqualTo(before.descriptors);
    }
}
