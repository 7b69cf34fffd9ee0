package dev.lamella.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Problem;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Names and messages. They are kept short, because they are stored in nodes that every member reads. */
final class Words {
    private static final int LONGEST_MESSAGE = 4000;
    private static final int MOST_NAMES = 5;

    private Words() {}

    static String newId() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    /** A member that restarts is a new one, while the node of its old session may still be there. */
    static String newMemberId(String name) {
        return URLEncoder.encode(name, UTF_8) + "@" + newId();
    }

    static String nameOf(String memberId) {
        return URLDecoder.decode(memberId.substring(0, memberId.lastIndexOf('@')), UTF_8);
    }

    static String names(Collection<String> memberIds) {
        String first = memberIds.stream().limit(MOST_NAMES).map(Words::nameOf).collect(Collectors.joining(", "));
        return memberIds.size() > MOST_NAMES ? first + " and " + (memberIds.size() - MOST_NAMES) + " more" : first;
    }

    static String members(int count) {
        return count + (count == 1 ? " member" : " members");
    }

    static String of(List<Problem> problems) {
        return cut(problems.stream().map(Problem::message).collect(Collectors.joining(" ")));
    }

    static String cut(String message) {
        return message.length() <= LONGEST_MESSAGE ? message : message.substring(0, LONGEST_MESSAGE) + "...";
    }
}
