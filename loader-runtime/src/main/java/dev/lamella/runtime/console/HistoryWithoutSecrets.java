package dev.lamella.runtime.console;

import dev.lamella.core.Lamella;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** The terminal's history, which leaves out each line that may have a secret. A masked one could be run again by mistake. */
final class HistoryWithoutSecrets extends DefaultHistory {
    private final Lamella lamella;

    HistoryWithoutSecrets(Lamella lamella) {
        this.lamella = lamella;
    }

    @Override
    public void add(Instant time, String typed) {
        if (typed.lines().allMatch(line -> lamella.withoutSecrets(line).equals(line))) {
            super.add(time, typed);
        }
    }
}
