/** Reads jars and folders of classes into private, unchanging copies that hold no file descriptor. Uses {@code support}. */
package dev.lamella.core.loading.content;
