package dev.lamella.core.lifecycle.operation;

import java.nio.file.Path;
import java.util.List;

/** The operations that change the mods' files, each for one or more arguments. */
public interface InstallOperations {
    OperationResult install(List<Path> packages, boolean force, OperationLog log);

    OperationResult rollback(List<String> mods, boolean force, OperationLog log);

    OperationResult remove(List<String> mods, boolean cascade, OperationLog log);
}
