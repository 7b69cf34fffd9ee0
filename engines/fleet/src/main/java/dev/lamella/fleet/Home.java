package dev.lamella.fleet;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The mods of one server, without those that the fleet ignores. */
interface Home {
    /** Makes the home have exactly these mods. */
    CompletableFuture<Reply> apply(List<LockedMod> lock, Option... options);

    /** Notes the present mods on disk, unless some are noted. They stand in for the good lock file while the fleet has none. */
    void noteOriginal() throws Exception;

    /** What {@link #noteOriginal} has noted. */
    Optional<List<LockedMod>> original() throws IOException;

    void forgetOriginal() throws IOException;

    Map<String, String> versions();

    /** Why some mod is not healthy; empty if all are. */
    String problem();
}
