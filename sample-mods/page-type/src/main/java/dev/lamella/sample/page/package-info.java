/** The smallest useful custom type. */
package dev.lamella.sample.page;
