/** Gives each planned mod its layer and, through the manager of its type, its entry. Uses {@code loading.layer}. */
package dev.lamella.core.loading.manager;
