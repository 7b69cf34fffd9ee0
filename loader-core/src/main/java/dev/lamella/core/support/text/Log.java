package dev.lamella.core.support.text;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The runtime's own logger, in a class of its own so that a start with nothing to say never sets SLF4J up. */
public final class Log {
    public static final Logger CORE = LoggerFactory.getLogger("lamella");

    private Log() {}
}
