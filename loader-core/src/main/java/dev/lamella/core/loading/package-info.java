/** Takes a mod from the disk to its layer, without running its code: {@code content}, {@code discovery}, {@code manifest}, {@code plan}, {@code layer} and {@code manager}, all driven by {@code link}. */
package dev.lamella.core.loading;
