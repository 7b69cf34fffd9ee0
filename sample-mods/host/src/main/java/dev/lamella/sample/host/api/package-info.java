/** The application's extension point. */
package dev.lamella.sample.host.api;
