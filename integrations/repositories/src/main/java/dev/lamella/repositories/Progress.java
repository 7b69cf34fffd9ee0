package dev.lamella.repositories;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferEvent;

/** Reports a download every two seconds. */
final class Progress extends AbstractTransferListener {
    private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Consumer<String> report;
    private long last = System.nanoTime();

    Progress(Consumer<String> report) {
        this.report = report;
    }

    @Override
    public synchronized void transferProgressed(TransferEvent event) {
        if (System.nanoTime() - last >= PAUSE_NANOS) {
            last = System.nanoTime();
            String name = event.getResource().getResourceName();
            long size = event.getResource().getContentLength();
            report.accept("Downloading " + name.substring(name.lastIndexOf('/') + 1) + ": "
                    + (event.getTransferredBytes() >> 10) + (size < 0 ? "" : " of " + (size >> 10)) + " KiB.");
        }
    }
}
