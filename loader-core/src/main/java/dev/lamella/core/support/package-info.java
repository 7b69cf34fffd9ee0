/** What all the other packages stand on: text, JSON, threads and the files of a home. */
package dev.lamella.core.support;
