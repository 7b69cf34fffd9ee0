package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.support.text.Rejection;
import java.util.List;

/** The operations that a running home and a stopped one both have, on behalf of one requester. */
public interface FileOperations {
    OperationResult install(InstallRequest request);

    OperationResult rollback(List<String> mods, boolean force, boolean dryRun);

    OperationResult remove(List<String> mods, boolean cascade, boolean dryRun);

    /** The mods in the home, by name. With {@code compareFiles} it reads all their files. */
    List<ModOnDisk> inventory(boolean compareFiles) throws Rejection;
}
