package dev.lamella.core.facility.command;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** A registered command. */
final class Command extends ScopedRegistration {
    /** The owner of the built-in commands, and of those of a host without a name. */
    static final String RUNTIME = "lamella";

    /** What stands before the colon of its long name, and before the first dot of its permission. */
    final String owner;

    final String name;

    /** Its name's words, in lower case. */
    final List<String> words;

    final String help;
    private final CommandNames names;
    private final Supplier<? extends Action> action;
    private volatile boolean ended;

    /** Of two commands with one name, the one with the lower number was registered first, and gets the short name. */
    long seniority;

    Command(
            Scope scope,
            String owner,
            String name,
            String help,
            Supplier<? extends Action> action,
            CommandNames names) {
        super(scope);
        List<String> typed = wordsOf(name);
        this.owner = owner;
        this.name = String.join(" ", typed);
        this.words = List.of(Text.fold(this.name).split(" ", -1));
        this.help = Objects.requireNonNull(help, "help");
        this.action = action;
        this.names = names;
    }

    private static List<String> wordsOf(String name) {
        try {
            List<String> words = Words.of(name);
            if (!words.isEmpty()
                    && words.equals(List.of(name.split(" ", -1)))
                    && Text.printable(name).equals(name)) {
                return words;
            }
        } catch (BadInput unclosedQuote) {
            // It is refused below.
        }
        throw new IllegalArgumentException(
                "A command's name must be plain words with one space between them, but is " + Text.quote(name) + ".");
    }

    Scope scope() {
        return scope;
    }

    Action action() {
        return action.get();
    }

    boolean hasEnded() {
        return ended;
    }

    /** Whether it works now, or will once a reload is over. */
    boolean isAvailable() {
        return scope.gate().isOpen() || scope.update().wasOpen(scope.gate());
    }

    String permission() {
        return owner + "." + name.replace(' ', '.');
    }

    boolean isAllowed(CommandCaller caller) {
        return caller.isTrusted() || caller.sender().may(permission());
    }

    /** Its owner's name and its own, as they are typed. */
    String longName() {
        String[] parts = name.split(" ", 2);
        return Text.word(owner + ":" + parts[0]) + (parts.length == 1 ? "" : " " + parts[1]);
    }

    /**
     * Whether the typed words match this command's words, up to the length of the shorter list. The first word is
     * assumed to match.
     */
    boolean agreesWith(List<String> typed) {
        for (int i = 1; i < Math.min(words.size(), typed.size()); i++) {
            if (!words.get(i).equals(Text.fold(typed.get(i)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String describe() {
        return "command " + name;
    }

    @Override
    protected void attach() {
        names.add(this);
    }

    @Override
    protected void unstaged() {
        names.enter(this);
    }

    @Override
    public boolean servesCallers() {
        return true;
    }

    @Override
    protected void detach(Caller caller) {
        ended = true;
        names.forgetIfGivenUp(this);
        removeAfterReload(() -> names.remove(this));
    }
}
