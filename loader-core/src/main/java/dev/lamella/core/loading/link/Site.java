package dev.lamella.core.loading.link;

import dev.lamella.api.Platform;
import dev.lamella.api.Version;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.thread.RuntimeThreads;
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
        DisabledMods disabledMods,
        LocaleChain locales,
        FileStamps stamps,
        ContentReader contents,
        SnapshotFactory snapshots,
        SharedModules shared,
        ModManagerRegistry managers,
        RuntimeThreads threads) {}
