package dev.lamella.fleet;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ShutdownStarted;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.zookeeper.KeeperException;

/** Makes this server a member of a fleet, and adds the {@code fleet} commands. */
public final class FleetEntry implements ModEntry {
    /** The arguments of {@code fleet apply}. */
    public record Apply(Path file, boolean prune, boolean dryRun) {}

    /** For a command that takes no arguments. */
    public record None() {}

    private volatile Runnable healthCheck = () -> {};

    /** With bad settings the mod still starts, so that it can keep a server that may have old mods from reporting itself healthy. */
    @Override
    public void onEnable(ModContext mod) {
        AtomicBoolean hasCaughtUp = mod.keep("hasCaughtUp", new AtomicBoolean());
        mod.runtime().requireHealth();
        Member member;
        try {
            member = mod.own(newMember(mod, hasCaughtUp));
        } catch (ModRefusal | IllegalArgumentException | UncheckedIOException e) {
            if (hasCaughtUp.get()) {
                throw e;
            }
            String problem = e.getMessage() + " Then run: reload " + mod.name();
            mod.logger().error("This server cannot join its fleet: {}", problem);
            healthCheck = () -> {
                throw new ModRefusal(problem);
            };
            mod.commands().register("fleet", "Says why this server cannot join its fleet", words -> {
                throw new ModRefusal(problem);
            });
            return;
        }
        healthCheck = member::checkHealth;
        addCommands(mod, member);
        member.start();
    }

    private static Member newMember(ModContext mod, AtomicBoolean hasCaughtUp) {
        Settings settings = mod.config(Settings.DEFAULTS).get();
        if (settings.zookeeper().isEmpty()) {
            throw new ModRefusal("it has no ZooKeeper. Set \"zookeeper\" and \"secret\" in "
                    + mod.configDir().resolve("config.json") + ".");
        }
        // A member that has been given another fleet or another way to reach it has to catch up again.
        int access = Objects.hash(
                settings.zookeeper(),
                settings.secret(),
                settings.name(),
                settings.tls().toString());
        if (mod.keep("access", new AtomicInteger()).getAndSet(access) != access) {
            hasCaughtUp.set(false);
        }
        String name = settings.member().isBlank()
                ? defaultName(mod)
                : settings.member().strip();
        return new Member(name, settings, new RuntimeHome(mod, settings.ignore()), mod.logger(), hasCaughtUp);
    }

    private static String defaultName(ModContext mod) {
        Path home = mod.runtime().modsFolders().get(0).getParent();
        try {
            return InetAddress.getLocalHost().getHostName()
                    + (home == null || home.getFileName() == null ? "" : ":" + home.getFileName());
        } catch (UnknownHostException e) {
            throw new ModRefusal("this host's name is unknown. Set \"member\" in its config.json.");
        }
    }

    private static void addCommands(ModContext mod, Member member) {
        var isShuttingDown = new AtomicBoolean();
        mod.events().on(ShutdownStarted.class, event -> isShuttingDown.set(true));
        Store store = member.store;
        var rollouts = new RolloutCommands(
                store,
                member.name,
                mod.runtime().callbackTimeout().dividedBy(2),
                () -> isShuttingDown.get() || mod.mods().aboutToRestart().contains(mod.name()));
        mod.commands()
                .register(
                        "fleet apply",
                        "Rolls a lock file out to every member, one first",
                        Apply.class,
                        (sender, args) -> {
                            List<LockedMod> lock = mod.mods().deployment().read(args.file());
                            return explained(
                                    store, () -> rollouts.apply(lock, args.prune(), args.dryRun(), sender::progress));
                        });
        mod.commands()
                .register(
                        "fleet abort",
                        "Ends the roll-out, and has every member go back",
                        None.class,
                        (sender, args) -> explained(store, () -> rollouts.abort(sender::progress)));
        mod.commands()
                .register(
                        "fleet status",
                        "Shows each member's mods and health",
                        None.class,
                        (sender, args) -> explained(store, () -> StatusCommand.run(store)));
    }

    private static String explained(Store store, Callable<String> command) throws Exception {
        try {
            return command.call();
        } catch (KeeperException e) {
            throw new ModRefusal(store.connection.explain(e));
        }
    }

    @Override
    public void checkHealth(ModContext mod) {
        healthCheck.run();
    }
}
