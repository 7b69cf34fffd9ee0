/** The way of a mod from the disk to its layer, on which none of its code runs: {@code content}, {@code discovery}, {@code manifest}, {@code plan}, {@code layer} and {@code manager}, all driven by {@code link}. */
package dev.lamella.core.loading;
