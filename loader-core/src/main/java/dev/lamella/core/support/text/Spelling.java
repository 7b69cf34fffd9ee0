package dev.lamella.core.support.text;

import java.util.Collection;
import java.util.TreeSet;

/** Suggests the known word that a misspelt one probably meant. */
public final class Spelling {
    private Spelling() {}

    /** A sentence that suggests the nearest known word, led by a space; empty if none is near. */
    public static String didYouMean(String word, Collection<String> known) {
        String typed = Text.fold(word);
        String best = null;
        int limit = Math.max(1, (typed.length() + 1) / 3);
        for (String candidate : new TreeSet<>(known)) {
            if (Math.abs(candidate.length() - typed.length()) <= limit && !candidate.equals(word)) {
                int distance = distance(typed, Text.fold(candidate));
                if (distance <= limit && distance < typed.length()) {
                    best = candidate;
                    limit = distance - 1;
                }
            }
        }
        return best == null ? "" : " Did you mean " + Text.quote(best) + "?";
    }

    /** The number of letters to add, drop, change or swap with their neighbour. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
