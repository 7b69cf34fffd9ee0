/** The loader as a host application sees it. Wires the other packages together, and none of them uses it. */
package dev.lamella.core;
