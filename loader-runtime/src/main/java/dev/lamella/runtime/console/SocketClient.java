package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.lamella.api.Reply;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.SocketException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code lamella send}: runs one command in the process that is running on a home. */
public final class SocketClient {
    private static final String TAKES_FILES = "(?i:install|lock|(?:fleet\\s+)?apply)";

    private SocketClient() {}

    /**
     * Sends a command and writes its reply. After {@code stop} it waits until the process has ended.
     *
     * @param words the command's words, or a whole line as the only word
     * @return whether the command succeeded
     * @throws IOException with a message for the user, if there was no reply
     */
    public static boolean send(Path home, List<String> words, Replies replies) throws IOException {
        String line = line(words);
        try (SocketChannel channel = connect(home)) {
            Channels.newOutputStream(channel).write((line + "\n").getBytes(UTF_8));
            var answers = new InputStreamReader(Channels.newInputStream(channel), UTF_8);
            var json = new JsonReader(answers);
            JsonObject answer = readAnswer(json, home);
            while (!answer.has("ok") && answer.has(JsonReplies.PROGRESS)) {
                replies.progress(answer.get(JsonReplies.PROGRESS).getAsString());
                answer = readAnswer(json, home);
            }
            Reply reply = JsonReplies.read(answer);
            if (replies instanceof JsonReplies verbatim) {
                verbatim.print(answer.asMap());
            } else {
                replies.write(line, reply);
            }
            if (reply.ok() && line.strip().equalsIgnoreCase("stop")) {
                answers.transferTo(Writer.nullWriter());
            }
            return reply.ok();
        }
    }

    /** Parses the answer as it arrives, since its line may be six times as long as the text in it. */
    private static JsonObject readAnswer(JsonReader json, Path home) throws IOException {
        String log = " Its log is in " + home.resolve("logs") + ".";
        try {
            // Only a lenient reader goes on to another value.
            json.setStrictness(Strictness.LENIENT);
            JsonToken first = json.peek();
            // A line break then ends a string that was cut short, where a lenient reader would wait for the rest.
            json.setStrictness(Strictness.STRICT);
            if (first == JsonToken.BEGIN_OBJECT && JsonParser.parseReader(json) instanceof JsonObject answer) {
                return answer;
            }
            throw new EOFException();
        } catch (EOFException e) {
            throw new IOException("The runtime ended before it answered." + log, e);
        } catch (JsonParseException e) {
            if (e.getCause() instanceof OutOfMemoryError outOfMemory) {
                throw outOfMemory;
            }
            throw new IOException("The runtime's answer broke off." + log, e);
        }
    }

    /** The console line for these words. The runtime has another working folder, so the path of a file is made absolute. */
    static String line(List<String> words) throws IOException {
        if (words.stream().anyMatch(word -> word.contains("\n") || word.contains("\r"))) {
            throw new IOException("A command is one line, and this one has a line break in it.");
        }
        if (words.size() == 1) {
            Matcher whole =
                    Pattern.compile("\\s*(" + TAKES_FILES + ")\\s+(\\S.*)").matcher(words.get(0));
            return whole.matches() ? line(split(whole.group(1), whole.group(2).strip())) : words.get(0);
        }
        boolean takesFiles = false;
        var line = new StringJoiner(" ");
        for (String word : words) {
            line.add(quoted(
                    takesFiles && !word.matches("(?i)(--|mvn:|[a-z]{2,}://).*")
                            ? Path.of(word).toAbsolutePath().toString()
                            : word));
            takesFiles |= line.toString().matches(TAKES_FILES);
        }
        return line.toString();
    }

    /** The words of a whole line that names files. One file that is there needs no quotes for its spaces. */
    private static List<String> split(String command, String files) {
        List<String> words =
                new ArrayList<>(List.of(command.toLowerCase(Locale.ROOT).split("\\s+", 0)));
        if (new File(files).exists()) {
            words.add(files);
        } else {
            Pattern.compile("([\"'])(.*?)\\1|\\S+")
                    .matcher(files)
                    .results()
                    .forEach(word -> words.add(word.group(1) == null ? word.group() : word.group(2)));
        }
        return words;
    }

    /** Backslashes at the end stand after the closing quote, which they would otherwise escape. */
    private static String quoted(String word) {
        if (word.matches("[\\w./=-]+")) {
            return word;
        }
        int end = word.length();
        while (end > 0 && word.charAt(end - 1) == '\\') {
            end--;
        }
        return '"' + word.substring(0, end).replace("\"", "\\\"") + '"' + word.substring(end);
    }

    private static SocketChannel connect(Path home) throws IOException {
        SocketFile file = SocketFile.of(home);
        try {
            return file.withAddress(SocketChannel::open);
        } catch (SocketException e) {
            throw new IOException(
                    Files.exists(file.folder()) && !Files.isExecutable(file.folder())
                            ? "Only the user who runs Lamella on " + home + " can send it commands."
                            : "No runtime is listening on " + home + ". Start one with `lamella run`, or name"
                                    + " another home with --home.",
                    e);
        }
    }
}
