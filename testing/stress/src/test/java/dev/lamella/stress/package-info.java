/** What the stress suites share. */
package dev.lamella.stress;
