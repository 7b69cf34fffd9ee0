/**
 * Rolls a lock file out to many servers. Each runs a {@link dev.lamella.fleet.Member}, which follows the {@link dev.lamella.fleet.FleetState}
 * in ZooKeeper and reports what it has done. One of them also runs the {@link dev.lamella.fleet.Coordinator}, which moves that state on.
 */
@NullMarked
package dev.lamella.fleet;

import org.jspecify.annotations.NullMarked;
