package dev.lamella.core.link;

import dev.lamella.api.Platform;
import dev.lamella.api.Version;
import dev.lamella.core.discovery.Stamps;
import dev.lamella.core.home.Home;
import dev.lamella.core.home.KeptOff;
import dev.lamella.core.home.LocaleChain;
import dev.lamella.core.jar.Archives;
import dev.lamella.core.layer.SharedModules;
import dev.lamella.core.layer.Snapshots;
import dev.lamella.core.manager.ModManagerRegistry;
import dev.lamella.core.scope.Threads;
import java.util.Map;

/**
 * A home, and all that does not change while mods are read from it.
 *
 * @param locked whether this process holds the home's lock, without which it changes no mod's files
 * @param builtIns the versions of {@code lamella}, {@code java} and the host
 */
public record Site(
        Home home,
        boolean locked,
        Platform platform,
        Map<String, Version> builtIns,
        KeptOff keptOff,
        LocaleChain locales,
        Stamps stamps,
        Archives archives,
        Snapshots snapshots,
        SharedModules shared,
        ModManagerRegistry managers,
        Threads threads) {}
