/** The smallest application around each contender. Its code avoids lambdas, whose first use would be measured. */
package dev.lamella.benchmark.host;
