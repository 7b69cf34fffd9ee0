/** What the link check adds to a reload. It uses Lamella's public API and the test kit. */
package dev.lamella.benchmark.link;
