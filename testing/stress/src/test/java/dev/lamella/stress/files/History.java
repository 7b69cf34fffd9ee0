package dev.lamella.stress.files;

import java.util.List;

/**
 * The steps that a seed stands for. The last is a command.
 *
 * @param mount the folder that looks like another file system whenever it exists, or an empty text
 */
record History(int seed, String mount, List<Step> steps) {
    @Override
    public String toString() {
        var text = new StringBuilder("seed " + seed + (mount.isEmpty() ? "" : ", with a mount at " + mount));
        for (int i = 0; i < steps.size(); i++) {
            text.append("\n  ").append(i + 1).append(". ").append(steps.get(i));
        }
        return text.toString();
    }
}
