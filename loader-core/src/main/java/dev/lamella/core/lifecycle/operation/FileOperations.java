package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Outcome;
import java.util.List;
import java.util.function.Consumer;

/** The operations that a running home and a stopped one both have, on behalf of one requester. */
public interface FileOperations {
    Outcome install(InstallRequest request);

    Outcome rollback(List<String> mods, boolean force, boolean dryRun);

    Outcome remove(List<String> mods, boolean cascade, boolean dryRun);

    /** Hands over each mod in the home, by name. With {@code compareFiles} it reads all their files. */
    Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found);
}
