package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.Lamella;
import dev.lamella.runtime.log.Log;
import dev.lamella.runtime.text.Colour;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalExt;

/** The console for a person at a terminal. Only this class loads JLine. */
public final class TerminalConsole {
    /** What a shell reports for a program that Ctrl-C ended. */
    private static final int INTERRUPTED = 130;

    /** A terminal that is gone gives one end of input after another. */
    private static final int ENDS_IN_A_ROW = 10;

    private static final String CTRL_D = "\u0004";

    /** Erases the prompt, and turns off the keypad mode and the bracketed paste that JLine set for it. */
    private static final String LEAVE_PROMPT = "\r\u001b[J\u001b[?1l\u001b>\u001b[?2004l";

    private final Lamella lamella;

    private final StandardStreams streams;
    private final LineReader reader;
    private final boolean colour = StandardStreams.wantsColour();
    private volatile boolean closed;

    /** Takes over the terminal, and the log if that goes there too. */
    public TerminalConsole(Lamella lamella, Log log, StandardStreams streams, Path history) throws IOException {
        this.lamella = lamella;

        this.streams = streams;
        Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(false)
                .encoding(UTF_8)
                .nativeSignals(false)
                .graphemeCluster(false)
                .build();

        // Between two prompts, JLine would leave Ctrl-C to the system, which ends the process without a shutdown.
        terminal.handle(Terminal.Signal.INT, signal -> System.exit(INTERRUPTED));
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("lamella")
                .history(new HistoryWithoutSecrets(lamella))
                .parser(new DefaultParser().escapeChars(null))
                .completer((unused, line, candidates) -> complete(
                                line.words().subList(0, line.wordIndex()), line.word())
                        .forEach(candidates::add))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .build();
        if (Files.isWritable(Objects.requireNonNull(history.getParent()))) {
            reader.setVariable(LineReader.HISTORY_FILE, history);
        }
        if (!colour) {
            Stream.of(
                            LineReader.COMPLETION_STYLE_STARTING,
                            LineReader.COMPLETION_STYLE_LIST_STARTING,
                            LineReader.COMPLETION_STYLE_BACKGROUND,
                            LineReader.COMPLETION_STYLE_LIST_BACKGROUND)
                    .forEach(style -> reader.setVariable(style, ""));
        }
        if (terminal instanceof TerminalExt system && system.getProvider().isSystemStream(SystemStream.Error)) {
            log.showOn(entry -> show(entry.format(colour)));
        }
    }

    /** Prompts for commands until the process ends. */
    public void serve(Console console, Replies replies) {
        show("Type help for the commands. Tab completes, and Ctrl-C stops the runtime.\n");
        int ends = 0;
        while (!closed && ends < ENDS_IN_A_ROW) {
            try {
                String typed = reader.readLine(Colour.BOLD.on("lamella>", colour) + " ");
                ends = 0;
                typed.lines().forEach(line -> console.answer(line, replies, Console.Source.CONSOLE));
            } catch (UserInterruptException e) {
                System.exit(INTERRUPTED);
            } catch (IOError | IllegalStateException gone) {
                return;
            } catch (EndOfFileException e) {
                if (ends++ == 0 && CTRL_D.equals(reader.getLastBinding())) {
                    show("The runtime goes on. Type stop, or press Ctrl-C, to end it.\n");
                }
            }
        }
    }

    /** Takes the prompt away as the process exits. JLine's own shutdown hook restores the terminal's settings. */
    public void close() {
        closed = true;
        streams.out().print(LEAVE_PROMPT);
        streams.out().flush();
    }

    private void show(String lines) {
        if (!closed) {
            try {
                reader.printAbove(lines);
                return;
            } catch (IOError | IllegalStateException gone) {
                closed = true;
            }
        }
        streams.err().print(lines);
    }

    private Stream<Candidate> complete(List<String> before, String word) {
        return lamella.complete(before, word).stream()
                .map(candidate ->
                        new Candidate(candidate, candidate, null, null, null, null, !candidate.endsWith("/")));
    }
}
