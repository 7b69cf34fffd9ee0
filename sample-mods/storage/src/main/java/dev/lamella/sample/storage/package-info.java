/** Data that outlasts a reload, a restart and a crash. */
package dev.lamella.sample.storage;
