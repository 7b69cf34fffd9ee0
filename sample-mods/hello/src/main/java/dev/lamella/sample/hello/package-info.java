/** A page for the gateway. */
package dev.lamella.sample.hello;
