package dev.lamella.core.facility.command;

import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides which command a name means, where several mods want it. Reading takes no lock. */
final class CommandNames {
    private final Map<String, Family> families = new ConcurrentHashMap<>();

    /** The seniority of each load's commands, which they get again after a disable, and pass on in a reload. */
    private final Map<Object, Map<List<String>, Long>> seniorities = new WeakHashMap<>();

    private final List<Command> staged = new ArrayList<>();

    /** The commands whose names have the same first word, the most senior first. */
    private static final class Family {
        final List<Command> all;
        private volatile @Nullable List<Command> withShortName;

        Family(List<Command> all) {
            this.all = all;
        }

        List<Command> withShortName() {
            List<Command> winners = withShortName;
            if (winners == null) {
                winners = new ArrayList<>();
                for (Command command : all) {
                    if (rival(command, winners) == null) {
                        winners.add(command);
                    }
                }
                withShortName = winners;
            }
            return winners;
        }
    }

    /** A name that begins with another would take that command's arguments for itself, so the two clash. */
    private static @Nullable Command rival(Command command, List<Command> others) {
        for (Command other : others) {
            if (!other.owner.equals(command.owner) && other.agreesWith(command.words)) {
                return other;
            }
        }
        return null;
    }

    /**
     * Adds a new command. A command of a version that is starting beside the old version gets its name only at the
     * switch.
     *
     * @throws IllegalArgumentException if the name is taken
     */
    synchronized void add(Command command) {
        Scope scope = command.scope();
        List<Command> others = new ArrayList<>(all(command.words.get(0)));
        staged.stream()
                .filter(other -> other.words.get(0).equals(command.words.get(0)))
                .forEach(others::add);
        for (Command other : others) {
            boolean taken = other.words.equals(command.words)
                    ? !other.hasEnded()
                            && !scope.update()
                                    .separates(scope.gate(), other.scope().gate())
                    : other.scope() != scope && !other.scope().isMod() && other.agreesWith(command.words);
            if (taken && other.owner.equals(command.owner)) {
                throw new IllegalArgumentException("The command " + other.name + " is taken by "
                        + other.scope().name() + ". Give this one another name.");
            }
        }
        if (scope.isStaged()) {
            staged.add(command);
        } else if (!scope.update().isRetiring(scope.gate())) {
            enter(command);
        }
    }

    /** Gives a command its name, in place of the same command of an earlier version. */
    synchronized void enter(Command command) {
        staged.remove(command);
        List<Command> all = new ArrayList<>(all(command.words.get(0)));
        all.removeIf(other -> other.owner.equals(command.owner) && other.words.equals(command.words));
        command.seniority = command.owner.equals(Command.RUNTIME) ? 0 : seniority(command);
        int place = all.size();
        while (place > 0 && all.get(place - 1).seniority > command.seniority) {
            place--;
        }
        all.add(place, command);
        families.put(command.words.get(0), new Family(all));
    }

    private long seniority(Command command) {
        Scope scope = command.scope();
        Map<List<String>, Long> own = seniorities.get(scope.gate().identity());
        if (own == null) {
            own = new HashMap<>();
            seniorities.put(scope.gate().identity(), own);
        }
        Long seniority = own.get(command.words);
        if (seniority == null) {
            CallGate replaced = scope.update().gateOf(scope.name());
            seniority = seniorities
                    .getOrDefault(replaced == null ? null : replaced.identity(), own)
                    .getOrDefault(command.words, scope.turn() > 0 ? scope.turn() : scope.nextTurn());
            own.put(command.words, seniority);
        }
        return seniority;
    }

    /** A mod that ends a command while it runs has no claim to the name any more. */
    void forgetIfGivenUp(Command command) {
        if (!command.scope().hasStopped()) {
            synchronized (this) {
                seniorities
                        .getOrDefault(command.scope().gate().identity(), new HashMap<>())
                        .remove(command.words);
            }
        }
    }

    synchronized void remove(Command command) {
        staged.remove(command);
        List<Command> rest = new ArrayList<>(all(command.words.get(0)));
        rest.remove(command);
        if (rest.isEmpty()) {
            families.remove(command.words.get(0));
        } else {
            families.put(command.words.get(0), new Family(rest));
        }
    }

    private List<Command> all(String firstWord) {
        Family family = families.get(firstWord);
        return family == null ? List.of() : family.all;
    }

    List<Command> all() {
        return families.values().stream().flatMap(family -> family.all.stream()).toList();
    }

    /** The commands that a line's first word may mean, with or without an owner before it. */
    List<Command> beginningWith(String word) {
        String folded = Text.fold(word);
        int colon = folded.indexOf(':');
        List<Command> owned = colon < 0
                ? List.of()
                : all(folded.substring(colon + 1)).stream()
                        .filter(command -> Text.fold(command.owner).equals(folded.substring(0, colon)))
                        .toList();
        Family family = families.get(folded);
        return !owned.isEmpty() || family == null ? owned : family.withShortName();
    }

    /** The command with the longest name that the words begin with. */
    @Nullable
    Command find(List<String> words) {
        Command found = null;
        for (Command command : beginningWith(words.get(0))) {
            if (command.words.size() <= words.size()
                    && command.agreesWith(words)
                    && (found == null || command.words.size() > found.words.size())) {
                found = command;
            }
        }
        return found;
    }

    /** The command that keeps this one from having its short name, if any does. */
    @Nullable
    Command rivalOf(Command command) {
        Family family = families.get(command.words.get(0));
        return family == null || rival(command, family.all) == null ? null : rival(command, family.withShortName());
    }

    /** The shortest way to type it. */
    String typedName(Command command) {
        return rivalOf(command) == null ? command.name : command.longName();
    }
}
