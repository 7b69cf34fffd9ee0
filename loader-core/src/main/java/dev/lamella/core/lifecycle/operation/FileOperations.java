package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Outcome;
import java.util.List;
import java.util.function.Consumer;

/** The operations that are available whether the home is running or stopped. They run on behalf of one requester. */
public interface FileOperations {
    Outcome install(InstallRequest request);

    Outcome rollback(List<String> mods, boolean force, boolean dryRun);

    Outcome remove(List<String> mods, boolean cascade, boolean dryRun);

    /** Passes each mod in the home to {@code found}, by name. With {@code compareFiles} it reads all their files. */
    Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found);
}
