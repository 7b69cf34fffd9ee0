package dev.lamella.core.operator.install;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.UnprovenInstalls;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies the updates of some mods' files through the {@link Journal}, as one step of a transaction. */
final class JournaledChange implements DiskChange {
    private final Home home;
    private final Journal journal;
    private final List<ModUpdate> updates;
    private final boolean dryRun;
    private final Set<String> mayStart;
    private final @Nullable DataPlan data;
    /** Changes the list of unproven installs. It runs once the updates have been prepared. */
    private final UnaryOperator<List<UnprovenInstalls.Install>> unproven;

    JournaledChange(
            Home home,
            Journal journal,
            List<ModUpdate> updates,
            boolean dryRun,
            Set<String> mayStart,
            @Nullable DataPlan data,
            UnaryOperator<List<UnprovenInstalls.Install>> unproven) {
        this.dryRun = dryRun;
        this.data = data;
        this.unproven = unproven;
        this.home = home;
        this.journal = journal;
        this.updates = updates;
        this.mayStart = mayStart;
    }

    @Override
    public void apply() throws Rejection {
        if (dryRun) {
            return;
        }
        try {
            List<FileChange> changes = new ArrayList<>();
            for (ModUpdate update : updates) {
                changes.addAll(update.prepare(journal, mayStart.contains(update.name())));
            }
            journal.changeOfList(
                            home.probationFile(), UnprovenInstalls.rows(unproven.apply(UnprovenInstalls.read(home))))
                    .ifPresent(changes::add);
            if (data == null) {
                journal.apply(changes, List.of());
                return;
            }
            List<DataCopy> copies = data.planCopies();
            journal.changeOfList(home.dataVersionsFile(), data.versionRows()).ifPresent(changes::add);
            journal.apply(changes, copies);
            data.restore();
        } catch (IOException e) {
            throw cannotChange(e);
        } catch (BadInput e) {
            throw new Rejection(updates.get(0).name(), Code.REFUSED, e.getMessage());
        }
    }

    @Override
    public void commit() throws Rejection {
        try {
            if (!dryRun) {
                journal.commit();
            }
        } catch (IOException e) {
            throw cannotChange(e);
        }
    }

    private Rejection cannotChange(IOException cause) {
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        return new Rejection(
                names.get(0),
                Code.REFUSED,
                Text.printable(
                        "The files of " + Text.list(names) + " cannot be changed: " + InstallProblems.reason(cause)));
    }

    @Override
    public void undo() throws Rejection {
        try {
            journal.undo();
        } catch (IOException e) {
            throw new Rejection(
                    updates.get(0).name(),
                    Code.ROLLBACK_FAILED,
                    Text.printable(
                            "not all files in " + home.label(home.root()) + " are back (" + ErrorText.reason(e)
                                    + "). Mend that; the next start or install puts them back."
                                    + (letsOldCodeRun()
                                            ? ""
                                            : " The mods stay unloaded, because their data may not be whole. Then load them.")));
        }
    }

    @Override
    public List<String> removedMods() {
        return updates.stream()
                .filter(update -> update.incoming == null)
                .map(ModUpdate::name)
                .toList();
    }

    @Override
    public boolean isDryRun() {
        return dryRun;
    }

    @Override
    public boolean letsOldCodeRun() {
        return !journal.owesData();
    }
}
