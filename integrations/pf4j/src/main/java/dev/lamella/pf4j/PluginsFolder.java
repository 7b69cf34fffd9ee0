package dev.lamella.pf4j;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What PF4J's folder of plugins says about one of them, beside the plugin itself. */
final class PluginsFolder {
    private PluginsFolder() {}

    static boolean isZip(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** A zip and the folder that it was unpacked to count as the same. */
    static boolean isSamePlugin(Path one, Path other) {
        return unpacked(one).equals(unpacked(other));
    }

    private static Path unpacked(Path plugin) {
        String name = String.valueOf(plugin.getFileName());
        return (isZip(plugin) ? plugin.resolveSibling(name.substring(0, name.lastIndexOf('.'))) : plugin)
                .toAbsolutePath()
                .normalize();
    }

    /** PF4J unpacks a zip beside itself, and runs that folder until the zip is newer. */
    static boolean isSuperseded(Path plugin, String descriptor) throws IOException {
        String name = String.valueOf(plugin.getFileName());
        Path zip = isZip(plugin) ? plugin : plugin.resolveSibling(name + ".zip");
        Path folder = unpacked(plugin);
        return Files.isRegularFile(zip)
                && Files.isRegularFile(folder.resolve(descriptor))
                && isZip(plugin) != (Files.getLastModifiedTime(zip).compareTo(Files.getLastModifiedTime(folder)) > 0);
    }
}
