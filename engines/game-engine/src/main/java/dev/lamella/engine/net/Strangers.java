package dev.lamella.engine.net;

import java.net.InetAddress;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The connections that have not completed the handshake. A new one always gets in, so idle sockets lock nobody out. */
final class Strangers {
    static final int MOST = 64;

    private final Map<Link, InetAddress> links = new LinkedHashMap<>();

    /** If there are too many, this closes the oldest of the address that has the most. */
    synchronized void add(Link link, InetAddress from) {
        links.put(link, from);
        if (links.size() > MOST) {
            Map<InetAddress, Long> counts =
                    links.values().stream().collect(Collectors.groupingBy(address -> address, Collectors.counting()));
            Link oldest = Collections.max(
                            links.entrySet(), Comparator.comparing(each -> counts.getOrDefault(each.getValue(), 0L)))
                    .getKey();
            links.remove(oldest);
            oldest.close("it was the oldest of over " + MOST + " connections that had not completed the handshake");
        }
    }

    synchronized void remove(Link link) {
        links.remove(link);
    }
}
