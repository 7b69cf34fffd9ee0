package dev.lamella.core.support.json;

import dev.lamella.core.support.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Sets and removes one member of a valid JSON file, and leaves every other character as it is. */
public final class ObjectEditor {
    /** The key of a member, which a file may spell in several ways. */
    public interface Name {
        /** How a new member is written. */
        String name();

        boolean matches(String key);
    }

    /** A member, by the indexes of its key and of its value's last token. The value begins two after the key. */
    private record Member(int key, int last) {}

    private final StringBuilder text;
    private final String file;
    private List<MatchResult> tokens = List.of();

    /** {@code file} is its name in messages. */
    public ObjectEditor(String text, String file) {
        this.text = new StringBuilder(text);
        this.file = file;
    }

    /** Gives a member a value, or with {@code null} removes it. Each object on the way to it must be there. */
    public void set(List<? extends Name> path, @Nullable Object value) throws BadInput {
        tokens = JsonTokens.of(text, file);
        int open = 0;
        for (Name outer : path.subList(0, path.size() - 1)) {
            open = Objects.requireNonNull(find(open, outer)).key() + 2;
        }
        Name name = path.get(path.size() - 1);
        Member member = find(open, name);
        if (member != null && value != null) {
            text.replace(
                    tokens.get(member.key() + 2).start(),
                    tokens.get(member.last()).end(),
                    Json.write(value));
        } else if (member != null) {
            remove(member);
        } else if (value != null) {
            append(open, Json.write(name.name()) + ": " + Json.write(value));
        }
    }

    private List<Member> members(int open) {
        List<Member> members = new ArrayList<>();
        for (int key = open + 1; !is(key, "}"); ) {
            int last = endOfValue(key + 2);
            members.add(new Member(key, last));
            key = last + (is(last + 1, ",") ? 2 : 1);
        }
        return members;
    }

    private int endOfValue(int first) {
        int depth = 0;
        for (int token = first; ; token++) {
            depth += is(token, "{") || is(token, "[") ? 1 : is(token, "}") || is(token, "]") ? -1 : 0;
            if (depth == 0) {
                return token;
            }
        }
    }

    private boolean is(int token, String expected) {
        return tokens.get(token).group().equals(expected);
    }

    /**
     * Finds a member. If the key occurs in two spellings, one may have the value {@code null}, which a reader skips.
     */
    private @Nullable Member find(int open, Name name) throws BadInput {
        Member found = null;
        for (Member member : members(open)) {
            if (name.matches(String.valueOf(Json.value(tokens.get(member.key()).group(), file)))
                    && (found == null || !is(member.last(), "null"))) {
                found = member;
            }
        }
        return found;
    }

    private void remove(Member member) {
        if (is(member.last() + 1, ",")) {
            MatchResult comma = tokens.get(member.last() + 1);
            text.delete(comma.start(), comma.end());
        }
        JsonTokens.delete(
                text,
                tokens.get(member.key()).start(),
                tokens.get(member.last()).end());
        if (!is(member.last() + 1, ",") && is(member.key() - 1, ",")) {
            JsonTokens.delete(
                    text,
                    tokens.get(member.key() - 1).start(),
                    tokens.get(member.key() - 1).end());
        }
    }

    /**
     * Appends a member. If the closing brace is on its own line, the new member gets its own line too, after any
     * comment on the last member.
     */
    private void append(int open, String member) {
        List<Member> members = members(open);
        int close = endOfValue(open);
        int afterLast = tokens.get(close - 1).end();
        String lineEnd = JsonTokens.lineEnd(text);
        int lastBreak = text.lastIndexOf(lineEnd, tokens.get(close).start());
        if (lastBreak < afterLast
                || !text.substring(lastBreak, tokens.get(close).start()).isBlank()) {
            text.insert(afterLast, (members.isEmpty() ? "" : ", ") + member);
            return;
        }
        String indent = members.isEmpty()
                ? indentOf(close) + "  "
                : indentOf(members.get(members.size() - 1).key());
        text.insert(lastBreak, lineEnd + indent + member);
        text.insert(afterLast, members.isEmpty() ? "" : ",");
    }

    private String indentOf(int token) {
        int at = tokens.get(token).start();
        String line = text.substring(Math.max(text.lastIndexOf("\n", at), text.lastIndexOf("\r", at)) + 1, at);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
