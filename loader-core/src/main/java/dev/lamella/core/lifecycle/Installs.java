package dev.lamella.core.lifecycle;

import dev.lamella.core.support.text.Rejection;
import java.nio.file.Path;
import java.util.List;

/** The operations that change the mods' files. Each runs inside an {@link Operation}, and takes one or more arguments. */
public interface Installs {
    String install(List<Path> sources) throws Rejection;

    String rollback(List<String> names) throws Rejection;

    String remove(List<String> names, boolean cascade) throws Rejection;
}
