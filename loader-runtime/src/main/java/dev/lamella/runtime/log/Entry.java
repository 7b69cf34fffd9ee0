package dev.lamella.runtime.log;

import dev.lamella.runtime.text.Colour;
import dev.lamella.runtime.text.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.slf4j.event.Level;

/**
 * One message, ready to be shown. Each of its lines repeats the whole heading, so no text can pose as another's line.
 *
 * @param origin the label, if any, and the mod
 */
public record Entry(long millis, Level level, String origin, List<String> lines) {
    private static final int MAX_LINES = 2_000;
    private static final int MAX_NAME = 255;
    private static final int TIME_AND_LEVEL = "2000-01-01 00:00:00.000 ERROR ".length();

    static Entry of(long millis, Level level, String label, String mod, String message) {
        String origin = (label.isEmpty() ? "" : "(" + Text.line(Text.cut(label, MAX_NAME), "()[]") + ") ") + "["
                + Text.line(Text.cut(mod, MAX_NAME), "[]") + "]";
        List<String> lines = Text.lines(message);
        if (lines.size() > MAX_LINES) {
            int more = lines.size() - MAX_LINES;
            lines = new ArrayList<>(lines.subList(0, MAX_LINES));
            lines.add("... and " + Text.count(more, "more line"));
        }
        return new Entry(millis, level, origin, lines);
    }

    /** The lines with their headings, each ended by a line feed. */
    public String format(boolean colour) {
        String heading = Colour.FAINT.on(time(), colour) + " " + paintedLevel(colour) + " "
                + Colour.CYAN.on(origin, colour) + " ";
        var text = new StringBuilder();
        for (String line : lines) {
            text.append(text.isEmpty() ? heading : heading + "| ").append(line).append('\n');
        }
        return text.toString();
    }

    /** About how many characters {@link #format} gives. */
    int size() {
        int size = 0;
        for (String line : lines) {
            size += TIME_AND_LEVEL + origin.length() + line.length();
        }
        return size;
    }

    private String paintedLevel(boolean colour) {
        Colour paint = level == Level.ERROR ? Colour.RED : level == Level.WARN ? Colour.YELLOW : Colour.FAINT;
        return paint.on((level.name() + " ").substring(0, 5), colour);
    }

    /** A DateTimeFormatter would add some fifty classes to every start. */
    private String time() {
        long local = millis + TimeZone.getDefault().getOffset(millis);
        long ofDay = Math.floorMod(local, 86_400_000L);
        return LocalDate.ofEpochDay(Math.floorDiv(local, 86_400_000L)) + " " + padded(ofDay / 3_600_000, 100) + ":"
                + padded(ofDay / 60_000 % 60, 100) + ":" + padded(ofDay / 1000 % 60, 100) + "."
                + padded(ofDay % 1000, 1000);
    }

    private static String padded(long number, int bound) {
        return Long.toString(bound + number).substring(1);
    }
}
