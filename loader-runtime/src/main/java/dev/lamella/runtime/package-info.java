/** The command line, and the life of the process around a runtime. It uses all the packages below it. */
package dev.lamella.runtime;
