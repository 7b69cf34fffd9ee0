package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Outcome;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operations that change the mods' files, each for one or more arguments. */
public interface InstallOperations {
    /** Is notified of an install that is to be on probation. */
    interface Observer {
        /** Called before anything stops. */
        default void aboutToInstall(Collection<String> mods) {}

        default void installed(Install install) {}
    }

    /** Installs the packages. If {@code probation} is {@code null}, the install is not put on probation. */
    Outcome install(InstallRequest request, @Nullable Observer probation, OperationLog log);

    /** Brings back the versions from before these unproven installs, as one transaction. The mods that they have added stay. */
    Outcome revert(List<Install> installs, OperationLog log);

    /** Removes installs from the stored list of unproven installs. A failure is only logged. */
    void forget(List<Install> installs);

    /** Records in the list of unproven installs that the home has been started, so that users may have written data. */
    void noteStart();

    Outcome rollback(List<String> mods, boolean force, boolean dryRun, OperationLog log);

    Outcome remove(List<String> mods, boolean cascade, boolean dryRun, OperationLog log);

    Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found);
}
