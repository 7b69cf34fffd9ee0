package dev.lamella.pf4j;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pf4j.DefaultPluginStatusProvider;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginStatusProvider;

/** PF4J's {@code enabled.txt} and {@code disabled.txt}. They are read as people save them, and PF4J's own provider writes them. */
record StatusFiles(Path folder) implements PluginStatusProvider {
    @Override
    public boolean isPluginDisabled(String id) {
        List<String> enabled = idsIn(DefaultPluginStatusProvider.getEnabledFilePath(folder));
        return idsIn(DefaultPluginStatusProvider.getDisabledFilePath(folder)).contains(id)
                || (!enabled.isEmpty() && !enabled.contains(id));
    }

    @Override
    public void disablePlugin(String id) {
        if (!isPluginDisabled(id)) {
            writer().disablePlugin(id);
        }
    }

    @Override
    public void enablePlugin(String id) {
        if (isPluginDisabled(id)) {
            writer().enablePlugin(id);
        }
    }

    /** PF4J would take a byte order mark, a space or an empty line for part of an id, so those are removed first. */
    private PluginStatusProvider writer() {
        for (Path file : List.of(
                DefaultPluginStatusProvider.getEnabledFilePath(folder),
                DefaultPluginStatusProvider.getDisabledFilePath(folder))) {
            try {
                List<String> lines = linesOf(file);
                if (Files.isRegularFile(file) && !lines.equals(Files.readAllLines(file))) {
                    Files.write(file, lines);
                }
            } catch (IOException e) {
                throw new PluginRuntimeException(e, "{} cannot be written.", file);
            }
        }
        return new DefaultPluginStatusProvider(folder);
    }

    private static List<String> idsIn(Path file) {
        return linesOf(file).stream().filter(line -> !line.startsWith("#")).toList();
    }

    private static List<String> linesOf(Path file) {
        try {
            String text = Files.isRegularFile(file) ? Files.readString(file) : "";
            return text.replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw new PluginRuntimeException(e, "{} cannot be read. Save it as UTF-8.", file);
        }
    }
}
