package dev.lamella.core.loading.linkcheck;

/**
 * A link of a mod that would fail.
 *
 * @param target what is linked to, which stays the same from one version of either side to the next
 * @param place where the mod has the link, such as {@code from Shop.buy}
 */
record BrokenLink(String target, LinkFault fault, String place) {}
