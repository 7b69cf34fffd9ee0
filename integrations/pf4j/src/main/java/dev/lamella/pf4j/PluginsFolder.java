package dev.lamella.pf4j;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What PF4J's folder of plugins says about one of them, beside the plugin itself. */
final class PluginsFolder {
    private PluginsFolder() {}

    static boolean isZip(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** Whether {@code disabled.txt} names the plugin, or {@code enabled.txt} names only others. */
    static boolean isSwitchedOff(Path plugin, String id) throws IOException {
        List<String> enabled = ids(plugin.resolveSibling("enabled.txt"));
        return ids(plugin.resolveSibling("disabled.txt")).contains(id) || (!enabled.isEmpty() && !enabled.contains(id));
    }

    private static List<String> ids(Path file) throws IOException {
        String text = Files.isRegularFile(file) ? Files.readString(file) : "";
        return text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    /** PF4J unpacks a zip beside itself, and runs that folder until the zip is newer. */
    static boolean isSuperseded(Path plugin, String descriptor) throws IOException {
        String name = String.valueOf(plugin.getFileName());
        Path zip = isZip(plugin) ? plugin : plugin.resolveSibling(name + ".zip");
        Path folder = isZip(plugin) ? plugin.resolveSibling(name.substring(0, name.lastIndexOf('.'))) : plugin;
        return Files.isRegularFile(zip)
                && Files.isRegularFile(folder.resolve(descriptor))
                && isZip(plugin) != (Files.getLastModifiedTime(zip).compareTo(Files.getLastModifiedTime(folder)) > 0);
    }
}
