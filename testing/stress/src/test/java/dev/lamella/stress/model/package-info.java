/** Random histories of real mods, compared step by step with a reference model that uses nothing of the core. */
package dev.lamella.stress.model;
